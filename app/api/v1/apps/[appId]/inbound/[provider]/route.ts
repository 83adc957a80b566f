import { z } from "zod";
import { authenticate } from "@/app/api/authenticate";
import { readBytes } from "@/app/api/read-body";
import { openRoute } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { limits } from "@/lib/core/limits";
import { receiveInbound } from "@/lib/services/channels/inbound";

const params = z.object({ appId: z.string(), provider: z.string() });

export const POST = openRoute(async (request, context) => {
  const answer = await receiveInbound(
    parseInput(params, await context.params),
    { headers: request.headers, body: await readBytes(request, limits.requestBytes) },
    () => authenticate(request),
  );
  return Response.json(answer, { status: "challenge" in answer ? 200 : 202 });
});
