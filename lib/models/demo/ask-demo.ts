import { setTimeout as sleep } from "node:timers/promises";
import type { ModelMessage } from "@/lib/core/events/model";
import { newId } from "@/lib/core/ids";
import type { AskModel, ModelOutcome, ModelRequest } from "@/lib/models/model";
import { ledgerCalls } from "./forgetful";
import { type DemoCall, readRequests } from "./read-requests";
import { fenced, reportResult } from "./report";

export const demoName = "demo/scripted";
export const demoWindow = 128_000;

/** A reply streams in about this many pieces, so that a long one takes no longer than a short one. */
const pieces = 12;
const pieceMs = 8;

const help = `I'm Sluice's demo model: a script, not an AI. I understand these requests, one a line:

- \`Run Bash: echo hello\`
- \`Write notes.txt: some text\`
- \`Read notes.txt\`
- \`call TOOL {"param": "value"}\`

The calls, hooks and capability gates are real. For a real conversation, add a model under Settings.`;

const summary = "Earlier messages were dropped here. The demo model is a script and can't summarize them.";

export const askDemo: AskModel = (request) => answer(request, decide(request));

/** The demo model `forgetful`, which the example of an agent that skips a step uses. */
export const askForgetfulDemo: AskModel = (request) => {
  const calls = ledgerCalls(request);
  return answer(request, calls.length > 0 ? { text: "", calls } : decide(request));
};

async function answer(request: ModelRequest, { text, calls }: ReturnType<typeof decide>): Promise<ModelOutcome> {
  const characters = [...text];
  const size = Math.ceil(characters.length / pieces);
  for (let at = 0; at < characters.length && !request.signal.aborted; at += size) {
    request.onDelta("text", characters.slice(at, at + size).join(""));
    await sleep(pieceMs);
  }
  if (request.signal.aborted) return { type: "aborted" };

  const requested = calls.map((call) => ({ id: newId("call"), ...call }));
  return { type: "replied", reply: { text, calls: requested, model: demoName, usage: null } };
}

function decide({ system, messages, tools }: ModelRequest): { text: string; calls: DemoCall[] } {
  const say = (text: string) => ({ text, calls: [] });
  // A hook may have added an assistant message after the message that is to be answered.
  const received = messages.slice(0, messages.findLastIndex(({ role }) => role !== "assistant") + 1);
  const replyAt = received.findLastIndex(({ role }) => role === "assistant");
  const latest = received.slice(replyAt + 1);
  const textsOf = (role: ModelMessage["role"]) => latest.filter((one) => one.role === role).map(({ text }) => text);

  if (tools.length === 0 && /\bsummar(y|i[sz]e)\b/i.test(`${system} ${textsOf("user").at(-1)}`)) return say(summary);

  // What follows a blank line may come from a hook, and is not the user's request.
  const calls = textsOf("user")
    .map((text) => readRequests(text.trim().split(/\r?\n\r?\n/, 1)[0] ?? "", tools))
    .findLast((found) => found.length > 0);
  if (calls) return { text: "", calls };

  const reply = received[replyAt];
  const toolOf = new Map(reply?.role === "assistant" ? reply.calls.map(({ id, tool }) => [id, tool]) : []);
  const results = latest.flatMap((one) => (one.role === "tool" ? reportResult(toolOf.get(one.callId) ?? "", one) : []));
  if (results.length === 0 && textsOf("user").length > 0) return say(help);

  const notes = [...textsOf("system"), ...textsOf("user")].map((text) => `I was also told:\n\n${fenced(text)}`);
  return say([...results, ...notes].join("\n\n") || help);
}
