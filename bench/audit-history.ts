import { StreamState } from "@/lib/core/events/stream-state";
import type { NewEvent } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { db } from "@/lib/store/db";
import { append, createStream, prepare } from "@/lib/store/log/streams";

const dayMs = 86_400_000;
const days = 30;
const by = { type: "agent" } as const;
const counts = { turn: 1, tools: 1, messages: 1, tokens: 900, window: 100_000, maxTurns: 50 };

export const daysAgo = (count: number) => new Date(Date.now() - count * dayMs).toISOString();

/** Made-up chats, written through the real append and so chained and indexed as any others are. */
export async function writeHistory(size: number) {
  const written = { events: 0, entries: 0, session: "" };
  for (let chat = 0; written.events < size; chat++) {
    const id = newId("ses");
    const appId = written.events < size / 5 ? "retired" : `app-${chat % 4}`;
    const created = { type: "session.created", data: { appId, userId: `user-${chat % 23}` } } as const;
    await db().$transaction((tx) => createStream(tx, { id, first: created }, async () => {}));

    const state = new StreamState();
    state.apply(created);
    const events = Array.from({ length: 10 }, (_, turn) => [...turnOf(chat * 10 + turn)])
      .flat()
      .map((event) => {
        const ready = { ...prepare(event, state), at: daysAgo(days * Math.max(0, 1 - written.events++ / size)) };
        state.apply(ready);
        return ready;
      });
    await append(undefined, await db().stream.findUniqueOrThrow({ where: { id } }), events, "idle");
    written.entries += events.filter(({ entry }) => entry).length;
    written.session ||= id;
  }
  return written;
}

function* turnOf(number: number): Generator<NewEvent> {
  const turnId = newId("turn");
  yield { type: "message.queued", data: { turnId, text: `Look into ticket ${number}`, userId: "" } };
  yield { type: "turn.started", data: { turnId, appVersion: 1, agentId: "main" } };
  for (let round = 0; round < 8; round++) yield* roundOf(turnId, number * 8 + round);
  yield { type: "turn.ended", data: { turnId, status: "completed", reply: "Done.", toolCallsCount: 8, error: null } };
}

function* roundOf(turnId: string, number: number): Generator<NewEvent> {
  const callId = newId("call");
  const tool = number % 1009 === 0 ? "http.post" : number % 3 ? "shell.bash" : "filesystem.read";
  const params = { command: `npm test -- src/part-${number % 997}/ticket-${number}.test.ts` };
  const calls = [{ id: callId, tool, arguments: JSON.stringify(params) }];
  const reply = { text: "", calls, model: "demo/demo", usage: { input: 900, output: 40 } };
  yield { type: "model.replied", data: { ...reply, turnId, ms: 700, window: counts.window } };
  if (number % 101 === 0) {
    const refusal = { refuser: "hook", source: "no-force", reason: "Not on the main branch." } as const;
    return yield { type: "call.refused", data: { callId, tool, by, params, ...refusal } };
  }

  const success = number % 37 !== 0;
  const stdout = `${number % 90} tests passed in ${number % 4000} ms, with coverage of ${number % 100}% for ${callId}`;
  const result = { success, data: { stdout }, error: success ? null : "It exited with 1.", metadata: {} };
  yield { type: "call.started", data: { callId, tool, by, params } };
  yield { type: "call.finished", data: { callId, tool, by, ending: success ? "succeeded" : "failed", result, ms: 40 } };
  if (number % 2) return;

  const momentId = `${callId}:tool_end`;
  const hookId = `announce-${number % 5}`;
  const action = { type: "notify", title: "A tool ran", message: params.command, level: "info" } as const;
  const facts = { appVersion: 1, agentId: "main", now: 0, counts };
  yield { type: "hooks.planned", data: { momentId, event: "tool_end", callId, ...facts, fired: [{ hookId, action }] } };
  const failure = number % 499 === 0 ? ({ message: "It timed out.", onError: "log" } as const) : undefined;
  yield { type: "action.finished", data: { actionId: `${momentId}/${hookId}`, momentId, hookId, ms: 2, failure } };
}
