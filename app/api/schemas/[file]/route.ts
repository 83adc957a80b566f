import { z } from "zod";
import { openRoute } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { SluiceError } from "@/lib/core/errors";
import { appSchema } from "@/lib/core/spec/app";
import { jsonSchemaOf } from "@/lib/core/spec/json-schema";
import { packFileSchema } from "@/lib/core/spec/pack/pack";
import { pipelineSchema } from "@/lib/core/spec/pipeline/pipeline";

const schemas = new Map<string, z.ZodType>([
  ["app.json", appSchema],
  ["pack.json", packFileSchema],
  ["pipeline.json", pipelineSchema],
]);

/** This needs no authentication, since a code editor fetches a schema without a token. */
export const GET = openRoute(async (_, { params }) => {
  const schema = schemas.get(parseInput(z.object({ file: z.string() }), await params).file);
  if (!schema) throw new SluiceError("not_found", `The schemas are ${[...schemas.keys()].join(", ")}.`);
  return jsonSchemaOf(schema);
});
