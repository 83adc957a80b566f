import type { z } from "zod";
import type { AuditRow } from "@/lib/core/audit/entry";
import type { Attempt, FailedAction } from "@/lib/core/audit/failed-action";
import { SluiceError } from "@/lib/core/errors";
import { hasOutsideEffect, retryId, stepsWithIds } from "@/lib/core/events/planned-action";
import { previewOf } from "@/lib/core/events/transcript-preview";
import type { EventData, NewEvent, StoredEvent } from "@/lib/core/events/types";
import type { Actor } from "@/lib/services/accounts/actor";
import { resendMessage } from "@/lib/services/channels/deliveries";
import { type Db, db } from "@/lib/store/db";
import { post, readEvents } from "@/lib/store/log/streams";
import { type auditQuery, entryOf, type entryPlace, listEntries } from "./entries";

const chatIsDeleted = "Its chat has been deleted.";
const appIsDeleted = "Its app has been deleted.";

export async function listFailedActions(actor: Actor, query: z.output<typeof auditQuery>) {
  const { entries, next } = await listEntries(actor, { ...query, kind: "hook", outcome: "failed" });
  const actions: FailedAction[] = [];
  for (const row of entries) {
    const { step, retries, obstacle } = await retryStateOf(db(), row);
    actions.push({ ...row, params: step?.type === "call" ? step.params : null, retries, obstacle });
  }
  return { actions, next };
}

/** Has the chat's or the run's worker run the step again, as the user whose work it was. */
export async function retryAction(actor: Actor, place: z.output<typeof entryPlace>): Promise<void> {
  const row = await entryOf(actor, place);
  if (row.kind !== "hook" || row.outcome !== "failed")
    throw new SluiceError("invalid", "Only a hook's action that failed can be retried.");
  await db().$transaction(async (tx) => {
    // Two people who press the button at once must not both get a retry.
    await tx.$executeRaw`SELECT FROM streams WHERE id = ${row.streamId} FOR NO KEY UPDATE`;
    const { failed, planSeq, retries, obstacle } = await retryStateOf(tx, row);
    if (obstacle) throw new SluiceError("conflict", obstacle);
    if ("provider" in failed) return resendMessage(tx, actor, { id: failed.deliveryId });
    const { momentId, hookId } = failed;
    const actionId = retryId(failed.actionId, retries.length + 1);
    await post(tx, row.streamId, {
      type: "retry.requested",
      data: { actionId, momentId, hookId, planSeq, userId: actor.id },
    });
  });
}

async function retryStateOf(client: Db, { streamId, seq, appId }: AuditRow) {
  const [event] = await readEvents(client, streamId, { after: seq - 1, limit: 1 });
  const isAppDeleted = await client.app.count({ where: { id: appId ?? "", deletedAt: { not: null } } });
  const isKept = await client.deletedChat.count({ where: { id: streamId } });
  if (event?.type === "delivery.ended") {
    const retries = await resendsOf(client, streamId, event);
    const obstacle = obstacleIn(retries) ?? (isKept ? chatIsDeleted : isAppDeleted ? appIsDeleted : undefined);
    return { failed: event.data, planSeq: 0, step: undefined, retries, obstacle };
  }
  if (event?.type !== "action.finished") throw new SluiceError("not_found", "This action's chat has been deleted.");
  const { data: failed } = event;
  const { planSeq, step } = await stepOf(client, streamId, seq, failed);
  const retries = await retriesOf(client, streamId, seq, failed.actionId);
  const isGoing = await client.run.count({ where: { id: streamId, ending: null } });
  const isDeleted = await client.session.count({ where: { id: streamId, deletedAt: { not: null } } });
  const obstacles: [unknown, string][] = [
    [step?.type === "broken", "It could not be rendered, so there is nothing to run. Fix the hook."],
    [!step || !hasOutsideEffect(step), "This kind of action makes sense only at the moment that it fires."],
    [isGoing, "Its run is still going. Retry it when that has ended."],
    [isDeleted, "Its chat is being deleted."],
    [isKept, chatIsDeleted],
    [isAppDeleted, appIsDeleted],
  ];
  return { failed, planSeq, step, retries, obstacle: obstacleIn(retries) ?? obstacles.find(([holds]) => holds)?.[1] };
}

function obstacleIn(retries: Attempt[]): string | undefined {
  const status = retries.at(-1)?.status;
  if (status === "queued") return "A retry is already under way.";
  return status === "succeeded" ? "A retry has already succeeded." : undefined;
}

/** The times that a `notify` action's message has been sent again, from here or from the Channels tab. */
async function resendsOf(client: Db, streamId: string, { seq, data }: StoredEvent<"delivery.ended">) {
  const queued = await client.delivery.findFirst({ where: { id: data.deliveryId, status: "queued" } });
  const ended = await client.$queryRaw<{ at: Date; error: string | null }[]>`
    SELECT at, data ->> 'error' AS error FROM events
    WHERE stream_id = ${streamId} AND seq > ${seq} AND type = 'delivery.ended'
      AND data ->> 'deliveryId' = ${data.deliveryId}
    ORDER BY seq`;
  const attempts = ended.map(({ at, error }): Attempt => {
    return { at: at.toISOString(), status: error ? "failed" : "succeeded", error: error ?? undefined };
  });
  return queued ? [...attempts, { at: new Date().toISOString(), status: "queued" } as const] : attempts;
}

async function stepOf(client: Db, streamId: string, seq: number, { momentId, actionId }: EventData["action.finished"]) {
  const [plan] = await client.$queryRaw<(NewEvent<"hooks.planned"> & { seq: number })[]>`
    SELECT seq, type, data FROM events
    WHERE stream_id = ${streamId} AND seq < ${seq} AND type = 'hooks.planned' AND data ->> 'momentId' = ${momentId}
    ORDER BY seq DESC LIMIT 1`;
  const preview = plan && previewOf({ ...plan, at: "" });
  const fired = preview?.type === "hooks.planned" ? preview.data.fired : [];
  const found = fired.flatMap((hook) => stepsWithIds(momentId, hook)).find(({ id }) => id === actionId);
  return { planSeq: plan?.seq ?? 0, step: found?.step };
}

async function retriesOf(client: Db, streamId: string, seq: number, stepId: string): Promise<Attempt[]> {
  const events = await client.$queryRaw<(NewEvent<"retry.requested" | "action.finished"> & { at: Date })[]>`
    SELECT type, at, data FROM events
    WHERE stream_id = ${streamId} AND seq > ${seq} AND type IN ('retry.requested', 'action.finished')
      AND entry ->> 'kind' = 'retry'
    ORDER BY seq`;
  const attempts: Attempt[] = [];
  for (const { type, at, data } of events) {
    if (type === "retry.requested" && data.actionId === retryId(stepId, attempts.length + 1))
      attempts.push({ at: at.toISOString(), status: "queued" });
    if (type === "action.finished" && data.actionId === retryId(stepId, attempts.length)) {
      const status = data.failure ? "failed" : "succeeded";
      attempts.splice(-1, 1, { at: at.toISOString(), status, error: data.failure?.message });
    }
  }
  return attempts;
}
