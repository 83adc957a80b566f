import { openRoute } from "@/app/api/route-handler";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { workerLoad } from "@/lib/store/workers/workers";

export const dynamic = "force-dynamic";

export const GET = openRoute(async () => {
  const { workers, streams } = await workerLoad();
  if (workers === 0)
    throw new SluiceError("unavailable", "No worker is running. Wait a moment, or run `sluice worker`.");
  if (streams >= workers * limits.streamsPerWorker) {
    throw new SluiceError(
      "unavailable",
      `Every worker is at its limit of ${limits.streamsPerWorker} chats and runs, so new ones wait. Stop some, or run another \`sluice worker\`.`,
    );
  }
  return { ok: true };
});
