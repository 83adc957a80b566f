import type { EventData } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { queueDelivery } from "@/lib/store/channels/deliveries";
import { endIncomingEvent } from "@/lib/store/channels/incoming-events";
import { finishDelegation } from "@/lib/store/chats/delegations";
import type { StreamLog } from "@/lib/store/log/stream-log";

/** Records the end of the current turn. The same commit wakes whoever delegated it, and queues a channel's reply. */
export async function endTurn(log: StreamLog, data: EventData["turn.ended"]): Promise<void> {
  const { from, activated } = log.state.turn ?? {};
  const replyTo = activated?.autoReply && data.status === "completed" && data.reply.trim() && activated.replyTo;
  if (!from && !activated) return void log.add({ type: "turn.ended", data });
  await log.atomically(async (tx) => {
    if (activated) await endIncomingEvent(tx, data.turnId, data.status);
    if (from) await finishDelegation(tx, data);
    if (replyTo) {
      const { provider, ...route } = replyTo;
      const session = await tx.session.findUniqueOrThrow({ where: { id: log.id } });
      await queueDelivery(tx, { id: newId("msg"), provider, session }, { text: data.reply, ...route });
    }
    log.add({ type: "turn.ended", data });
  });
}
