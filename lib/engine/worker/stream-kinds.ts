import { prefixOf } from "@/lib/core/ids";
import { abandonChannel, advanceChannel } from "@/lib/engine/channels/advance-channel";
import { abandonRun, advanceRun } from "@/lib/engine/runs/advance-run";
import { abandonSession, advanceSession } from "@/lib/engine/session/advance-session";
import type { StreamLog } from "@/lib/store/log/stream-log";

export interface StreamKind {
  /** Does whatever the stream has to do, until it is idle or must wait. */
  advance(log: StreamLog, workerSignal: AbortSignal): Promise<void>;
  /** Records the current work as failed, when it can't be done at all. */
  abandon(log: StreamLog, message: string): void | Promise<void>;
}

/** The keys are the prefixes of stream ids. */
const kinds: Record<string, StreamKind> = {
  ses: { advance: advanceSession, abandon: abandonSession },
  chn: { advance: advanceChannel, abandon: abandonChannel },
  run: { advance: advanceRun, abandon: abandonRun },
};

/** How a worker advances this stream, which depends on whether it is a chat, a channel or a run. */
export function kindOf(streamId: string): StreamKind {
  const kind = kinds[prefixOf(streamId)];
  if (!kind) throw new Error(`No worker handles the stream ${streamId}.`);
  return kind;
}
