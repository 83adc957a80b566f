import { fileBody } from "@/app/api/file-body";
import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { backtest } from "@/lib/services/apps/backtest";

export const POST = route({ params, ...fileBody }, ({ actor, params, body }) =>
  backtest(actor, { appId: params.appId, yaml: body }),
);
