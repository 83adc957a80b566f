import type { ToolResult } from "@/lib/core/catalog/tool";
import { SluiceError } from "@/lib/core/errors";
import { StreamState } from "@/lib/core/events/stream-state";
import type { EventData } from "@/lib/core/events/types";
import type { JsonObject } from "@/lib/core/json";
import type { SessionFacts } from "@/lib/engine/context/context";
import { Secrets } from "@/lib/engine/context/secrets";
import { db } from "@/lib/store/db";
import { newsOf } from "@/lib/store/live";
import { eachEvent } from "@/lib/store/log/streams";

/** What an outside agent is told about one request, in no client's format. */
export interface Answer extends Omit<EventData["client.answered"], "requestId"> {
  /** Why the call may not run. */
  refusal?: string;
  /** The arguments that it may run with. */
  params?: JsonObject;
  /** As hooks have left it. */
  result?: ToolResult;
  /** What hooks and rules have to tell the model. */
  notes: string[];
}

/** Reads the answer from the state as it stands just before `client.answered`. It never holds a secret. */
export async function answerOf(
  state: StreamState,
  { requestId, ...conclusion }: EventData["client.answered"],
  session: SessionFacts,
): Promise<Answer> {
  const { refused, started, finished } = state.ledger.call(requestId);
  const { result = finished?.result, appended = [] } = state.rewritten.get(requestId) ?? {};
  const secrets = new Secrets(session);
  const told = (state.client.requests.get(requestId)?.notes ?? []).map(({ text, late }) =>
    secrets.fillParts(late?.[0]?.parts ?? [text], { shown: true }),
  );
  const notes = [...appended, ...(await Promise.all(told))];
  return { ...conclusion, refusal: refused?.reason, params: started?.params, result, notes };
}

/** Follows the log until a worker has answered the request, which is among the events past `after`. */
export async function awaitAnswer(
  session: SessionFacts,
  { requestId, after }: { requestId: string; after: number },
  signal: AbortSignal,
): Promise<Answer> {
  const state = new StreamState();
  let seq = after;
  for await (const news of newsOf(session.id, signal)) {
    if (news.type !== "reconnected" && !(news.type === "appended" && news.seq > seq)) continue;
    for await (const event of eachEvent(db(), session.id, { after: seq })) {
      if (event.type === "client.answered" && event.data.requestId === requestId) {
        return answerOf(state, event.data, session);
      }
      state.apply(event);
      seq = event.seq;
    }
  }
  throw new SluiceError("unavailable", "The wait for an answer was cut short.");
}
