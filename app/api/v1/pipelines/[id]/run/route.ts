import { z } from "zod";
import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { valueMap } from "@/lib/core/spec/field";
import { runSavedPipeline } from "@/lib/services/pipelines/pipelines";

const body = z.object({ inputs: valueMap.optional() });

export const POST = route({ params, body }, ({ actor, params, body }) =>
  runSavedPipeline(actor, params.id, body.inputs),
);
