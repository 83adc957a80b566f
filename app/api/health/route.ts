import { openRoute } from "@/app/api/route-handler";
import { checkHealth } from "@/lib/services/operations/health";

export const dynamic = "force-dynamic";

export const GET = openRoute(async () => {
  await checkHealth();
  return { ok: true };
});
