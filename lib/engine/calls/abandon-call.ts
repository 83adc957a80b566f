import { failure } from "@/lib/core/catalog/tool";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { closeApproval } from "./close-approval";

/** Ends a call that will not be dispatched again, by closing its request for approval or recording its run as ended. */
export async function abandonCall(log: StreamLog, callId: string, message: string): Promise<void> {
  const { approval, started, finished } = log.state.ledger.call(callId);
  if (approval && !approval.answer) await closeApproval(approval.request, "withdrawn", log);
  if (!started || finished) return;
  const { params: _, ...header } = started;
  log.add({ type: "call.finished", data: { ...header, ending: "failed", result: failure(message), ms: 0 } });
}
