import type { Answer } from "@/lib/core/agents/reply";
import { SluiceError } from "@/lib/core/errors";
import { shared } from "@/lib/host/shared";
import type { IncomingRequest } from "./incoming";

/** How a route reaches the worker in its own process, which is quicker than going through the job queue. */
export const ownWorker = shared<{ submit?(request: IncomingRequest): Promise<Answer> }>("own-worker", () => ({}));

export function askWorker(request: IncomingRequest): Promise<Answer> {
  if (!ownWorker.submit) throw new SluiceError("unavailable", "Sluice is starting or stopping. Try again in a moment.");
  return ownWorker.submit(request);
}
