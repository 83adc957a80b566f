import { z } from "zod";
import { eventParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { traceOf } from "@/lib/services/chats/trace";

const query = z.object({ only: z.enum(["fired", "skipped"]).optional() });

export const GET = route({ params, query }, async ({ actor, params, query: { only } }) => {
  const trace = await traceOf(actor, params.id, params.seq);
  return { ...trace, hooks: trace.hooks.filter(({ type }) => !only || type === only) };
});
