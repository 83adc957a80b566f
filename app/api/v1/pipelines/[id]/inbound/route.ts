import { authenticate } from "@/app/api/authenticate";
import { idParams } from "@/app/api/id-params";
import { readBytes } from "@/app/api/read-body";
import { openRoute } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { limits } from "@/lib/core/limits";
import { receiveForPipeline } from "@/lib/services/pipelines/inbound";

export const POST = openRoute(async (request, context) => {
  const answer = await receiveForPipeline(
    parseInput(idParams, await context.params).id,
    { headers: request.headers, body: await readBytes(request, limits.requestBytes) },
    () => authenticate(request),
  );
  return Response.json(answer, { status: 202 });
});
