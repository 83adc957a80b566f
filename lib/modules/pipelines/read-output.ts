import { readAgentOutput } from "@/lib/core/catalog/agent-tools";
import { pipelines } from "@/lib/core/catalog/pipelines";
import type { EventData } from "@/lib/core/events/types";
import { implementTool } from "@/lib/modules/module";
import type { Db } from "@/lib/store/db";
import { readMarkOf } from "@/lib/store/pipelines/read-marks";
import { findChat } from "./find-chat";

type Reply = { seq: number; at: Date; data: EventData["model.replied"] };

/**
 * With `sinceLastRun`, the result has the `position` that was reached. That is stored only once the run has succeeded.
 */
export const readOutput = implementTool(
  pipelines,
  readAgentOutput,
  async ({ agentId, limit, sinceLastRun }, context) => {
    const { db, origin } = context;
    const { id: sessionId } = await findChat(agentId, context);
    const { readerId, key: stepKey = "" } = origin.step ?? {};
    if (!sinceLastRun || !readerId) return { data: outputOf(sessionId, await latestReplies(db, sessionId, limit)) };

    const mark = await readMarkOf(db, readerId, { stepKey, sessionId });
    const replies = await db.$queryRaw<Reply[]>`
    SELECT seq, at, data FROM events
    WHERE stream_id = ${sessionId} AND seq > ${mark} AND type = 'model.replied' AND data ->> 'text' <> ''
    ORDER BY seq LIMIT ${limit + 1}`;
    const taken = replies.slice(0, limit);
    return {
      data: { ...outputOf(sessionId, taken), hasMore: replies.length > limit, position: taken.at(-1)?.seq ?? mark },
    };
  },
);

async function latestReplies(db: Db, sessionId: string, limit: number): Promise<Reply[]> {
  const newestFirst = await db.$queryRaw<Reply[]>`
    SELECT seq, at, data FROM events
    WHERE stream_id = ${sessionId} AND type = 'model.replied' AND data ->> 'text' <> ''
    ORDER BY seq DESC LIMIT ${limit}`;
  return newestFirst.reverse();
}

function outputOf(agentId: string, replies: Reply[]) {
  const messages = replies.map(({ at, data }) => ({
    role: "assistant" as const,
    text: data.text,
    at: at.toISOString(),
  }));
  return { agentId, messages, text: messages.at(-1)?.text ?? "", count: messages.length };
}
