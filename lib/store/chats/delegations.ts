import type { AgentReport } from "@/lib/core/catalog/agent-spawn";
import { SluiceError } from "@/lib/core/errors";
import type { EventData, Origin } from "@/lib/core/events/types";
import { limits } from "@/lib/core/limits";
import { storable } from "@/lib/core/text";
import { redactorOfStream } from "@/lib/store/apps/app-redactor";
import type { Db } from "@/lib/store/db";
import type { Delegation, Session } from "@/lib/store/generated/client";
import { lockName } from "@/lib/store/locks";
import { post, wake } from "@/lib/store/log/streams";
import { queueMessage } from "./sessions";

interface Request {
  to: Session;
  text: string;
  origin: Origin;
  /** The session that will wait for the turn. It is used to detect a deadlock. */
  blocksId?: string;
  /** Whether the end of the turn is reported to the parent session, where it fires `agent_complete`. */
  announces?: boolean;
  /** Limits for this turn. They apply only where they are lower than the app's. */
  lowered?: { maxTurns?: number; timeout?: number };
}

/** Queues a turn in another session, on behalf of an agent or a pipeline. */
export async function delegate(
  tx: Db,
  { to, text, origin, blocksId, announces, lowered }: Request,
): Promise<Delegation> {
  const depth = origin.depth + 1;
  if (depth > limits.agentDepth) {
    throw new SluiceError(
      "too_large",
      `Agents may start agents ${limits.agentDepth} deep at most. Do this task yourself.`,
    );
  }
  if (blocksId) await refuseDeadlock(tx, blocksId, to);
  const from = { streamId: origin.streamId, depth, hookDepth: origin.hookDepth, ...lowered };
  const { turnId } = await queueMessage(tx, to.id, { text, userId: to.userId, from });
  const task = storable((await redactorOfStream(tx, to.id))?.redact(text) ?? text);
  return tx.delegation.create({
    data: { turnId, sessionId: to.id, askerId: origin.streamId, blocksId, announces, task },
  });
}

/** Stores a delegated turn's outcome, and wakes whoever asked for it. */
export async function finishDelegation(
  tx: Db,
  { turnId, status, reply, error }: EventData["turn.ended"],
): Promise<void> {
  const data = { status, reply: storable(reply), error: error && storable(error.message) };
  const { session, ...delegation } = await tx.delegation.update({
    where: { turnId },
    data,
    include: { session: true },
  });
  const parent =
    delegation.announces &&
    session.parentId &&
    (await tx.session.findFirst({ where: { id: session.parentId, endedAt: null } }));
  if (parent)
    await post(tx, parent.id, { type: "agent.reported", data: { turnId, report: agentReportOf(session, delegation) } });
  await wake(tx, delegation.askerId);
}

/** A sub-agent's task and its outcome so far, in the form that its parent and the parent's hooks are given. */
export function agentReportOf({ id, agentId }: Session, { task, status, reply, error }: Delegation): AgentReport {
  const errors = error ? [error] : [];
  return {
    agent_id: id,
    specialist: agentId ?? "",
    task,
    status: status as AgentReport["status"],
    summary: reply,
    errors,
  };
}

/** A session runs one turn at a time, so one that waits for itself, however indirectly, would wait for ever. */
async function refuseDeadlock(tx: Db, waiterId: string, to: Session): Promise<void> {
  await lockName(tx, `waits of ${to.userId}`);
  const cycle = await tx.$queryRaw<unknown[]>`
    WITH RECURSIVE awaited (id) AS (
      SELECT ${to.id}::text
      UNION SELECT session_id FROM delegations JOIN awaited ON blocks_id = awaited.id WHERE status = 'running'
    )
    SELECT 1 FROM awaited WHERE id = ${waiterId}`;
  if (cycle.length === 0) return;
  throw new SluiceError(
    "conflict",
    `"${to.name}" is busy with the turn that is asking, so it could never reply. Send it with wait: false.`,
  );
}
