import { openRoute } from "@/app/api/route-handler";
import { SluiceError } from "@/lib/core/errors";
import { hasLiveWorker } from "@/lib/store/workers/workers";

export const dynamic = "force-dynamic";

export const GET = openRoute(async () => {
  const working = await hasLiveWorker().catch(() => {
    throw new SluiceError("unavailable", "The database does not answer. Check that Postgres is running.");
  });
  if (!working) throw new SluiceError("unavailable", "No worker is running. Wait a moment, or run `sluice worker`.");
  return { ok: true };
});
