import { z } from "zod";
import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { limits } from "@/lib/core/limits";
import { backtest } from "@/lib/services/apps/backtest";

export const POST = route(
  { params, body: z.string(), bodyAs: "text", maxBytes: limits.fileBytes },
  ({ actor, params, body }) => backtest(actor, { appId: params.appId, yaml: body }),
);
