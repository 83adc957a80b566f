import { fileBody } from "@/app/api/file-body";
import { packParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { backtestPack } from "@/lib/services/packs/backtest-pack";

export const POST = route({ params, ...fileBody }, ({ actor, params, body }) =>
  backtestPack(actor, { name: params.name, yaml: body }),
);
