import { sendInstructions } from "@/lib/core/catalog/agent-tools";
import { pipelines } from "@/lib/core/catalog/pipelines";
import { SluiceError } from "@/lib/core/errors";
import type { EventData, TurnEnding } from "@/lib/core/events/types";
import { asText, isObject } from "@/lib/core/json";
import { blockedSession, implementTool } from "@/lib/modules/module";
import { delegate } from "@/lib/store/chats/delegations";
import type { Db } from "@/lib/store/db";
import type { Delegation } from "@/lib/store/generated/client";
import { askingForJson, replyCheckerFor } from "./checked-reply";
import { findChat } from "./find-chat";

/**
 * Sends a chat a message. While it waits, `waitingFor` is the turn's id, or `{ secondTurnId }` if the first reply
 * didn't match `outputSchema` and the agent has been asked again.
 */
export const instruct = implementTool(pipelines, sendInstructions, async (params, context) => {
  const { agentId, instructions, wait, outputSchema } = params;
  const { db, origin, waitingFor, signal } = context;
  if (outputSchema && !wait) throw new SluiceError("invalid", "`outputSchema` needs the reply. Remove `wait: false`.");
  const check = outputSchema && replyCheckerFor(outputSchema);
  const blocksId = wait ? blockedSession(context) : undefined;
  const send = async (to: string, problem?: string) => {
    const text = outputSchema ? askingForJson(instructions, outputSchema, problem) : instructions;
    return delegate(db, { to: await findChat(to, context), text, origin, blocksId });
  };

  const isSecondTurn = isObject(waitingFor);
  const awaited = isSecondTurn ? waitingFor.secondTurnId : waitingFor;
  const turn = awaited ? await db.delegation.findUnique({ where: { turnId: asText(awaited) } }) : await send(agentId);
  if (!turn) throw new SluiceError("not_found", `The chat "${agentId}" was deleted before it replied.`);

  const { turnId, sessionId, status, reply, error } = turn;
  const data = { agentId: sessionId, status: status as TurnEnding | "running", text: reply };
  const chatName = async () => (await db.session.findUnique({ where: { id: sessionId } }))?.name || agentId;
  if (!wait) return { data };
  if (status === "running") {
    if (!signal.aborted) return { waitingFor: waitingFor ?? turnId };
    await db.delegation.update({ where: { turnId }, data: { blocksId: null } });
    return { data, error: "The wait was stopped. The other agent continues." };
  }
  if (status !== "completed") {
    const metadata = { passing: await failedTemporarily(db, turn) };
    return { data, error: `The turn of "${await chatName()}" ended as ${status}. ${error ?? ""}`.trim(), metadata };
  }

  const checked = check?.(reply);
  if (!checked || "data" in checked) return { data: { ...data, ...checked } };
  if (!isSecondTurn && !signal.aborted)
    return { waitingFor: { secondTurnId: (await send(sessionId, checked.problem)).turnId } };
  const again = isSecondTurn ? ", even when asked again" : "";
  return { data, error: `The reply of "${await chatName()}" doesn't fit \`outputSchema\`${again}: ${checked.problem}` };
});

/** Whether its model was unreachable before it had done anything, so that asking again repeats nothing. */
async function failedTemporarily(db: Db, { sessionId, turnId }: Delegation): Promise<boolean> {
  const [ended] = await db.$queryRaw<{ data: EventData["turn.ended"] }[]>`
    SELECT data FROM events WHERE stream_id = ${sessionId} AND type = 'turn.ended' AND data ->> 'turnId' = ${turnId}`;
  return (
    ended?.data.toolCallsCount === 0 && ["network", "rate_limit", "timeout"].includes(ended.data.error?.code ?? "")
  );
}
