import { route } from "@/app/api/route-handler";
import { readMetrics } from "@/lib/services/operations/metrics";

export const GET = route({}, async ({ actor }) => {
  const registry = await readMetrics(actor);
  const headers = { "content-type": registry.contentType, "cache-control": "no-store" };
  return new Response(await registry.metrics(), { headers });
});
