import { SluiceError } from "@/lib/core/errors";
import type { ClientRequest } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { Ran } from "@/lib/engine/calls/call";
import type { SessionFacts } from "@/lib/engine/context/context";
import { shared } from "@/lib/host/shared";
import type { Answer } from "./answer";

/** A request as it arrives. A result comes with it, and is stored only as redaction leaves it. */
export type Arrival =
  | Exclude<ClientRequest, { type: "result" }>
  | ({ type: "result"; ref: string; tool: string; params: JsonObject } & Ran);

export interface Visit {
  session: SessionFacts;
  appVersion: number;
  arrival: Arrival;
  /** When the client can wait no longer. */
  deadline: AbortSignal;
}

/** How a request reaches the worker in its own process, which spares it the way round through the job queue. */
export const frontDesk = shared<{ serve?(visit: Visit): Promise<Answer> }>("front-desk", () => ({}));

export function askWorker(visit: Visit): Promise<Answer> {
  if (!frontDesk.serve) throw new SluiceError("unavailable", "Sluice is starting or stopping. Try again in a moment.");
  return frontDesk.serve(visit);
}
