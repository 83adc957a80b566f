import { z } from "zod";
import { packParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { limits } from "@/lib/core/limits";
import { backtestPack } from "@/lib/services/packs/backtest-pack";

export const POST = route(
  { params, body: z.string(), bodyAs: "text", maxBytes: limits.fileBytes },
  ({ actor, params, body }) => backtestPack(actor, { name: params.name, yaml: body }),
);
