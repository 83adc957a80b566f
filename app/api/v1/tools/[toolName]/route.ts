import { z } from "zod";
import { route } from "@/app/api/route-handler";
import { valueMap } from "@/lib/core/spec/field";
import { callTool } from "@/lib/services/pipelines/tools";

export const POST = route(
  { params: z.object({ toolName: z.string() }), body: valueMap },
  ({ actor, params, body, request }) => callTool(actor, params.toolName, body, request.signal),
);
