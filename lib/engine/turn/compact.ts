import { SluiceError } from "@/lib/core/errors";
import type { ModelMessage } from "@/lib/core/events/model";
import { type ModelView, tokensIn } from "@/lib/core/events/model-view";
import type { Compaction } from "@/lib/core/events/planned-action";
import { contextSettingsOf } from "@/lib/core/spec/app";
import { cutMiddle } from "@/lib/core/text";
import { type Context, type suspended, windowOf } from "@/lib/engine/context/context";
import { withoutRejected } from "@/lib/engine/middleware/content-filter";
import { withMiddleware } from "@/lib/engine/middleware/model-middleware";
import type { ModelRequest } from "@/lib/models/model";

type Outcome = typeof suspended | { type: "compacted" | "unchanged"; note: string };

const summaryRequest =
  "Summarize the conversation below so that an assistant can carry on from it alone. Keep the user's goals, " +
  "decisions made, names of files, and what is left to do.";

/** Added to the limit of a summary when the model's reasoning, which counts toward that limit, used all of it. */
const reasoningTokens = 8000;

/** Shrinks the model's view, cutting only between whole exchanges. The log keeps everything. */
export async function compact(
  id: string,
  asked: Compaction & { timeout?: number },
  context: Context,
): Promise<Outcome> {
  const { log } = context;
  const { view, ledger, turns, compactedIn } = log.state;
  const compacted = { type: "compacted", note: "The context was compacted." } as const;
  if (ledger.compactions.has(id)) return compacted;
  if (compactedIn !== undefined && turns - compactedIn < (asked.cooldown_turns ?? 0)) {
    return { type: "unchanged", note: `The last compaction was fewer than ${asked.cooldown_turns} turns ago.` };
  }

  const own = contextSettingsOf(context.app, context.agent);
  const window = await windowOf(context);
  const cut = () =>
    cutFor(view, asked.keep_recent ?? own.keep_recent, (asked.target_pressure ?? Number.POSITIVE_INFINITY) * window);
  if (view.without(cut(), null).length > view.messages.length)
    return { type: "unchanged", note: "There was nothing old enough to drop." };
  const hooks = await context.fireHooks(id, { event: "pre_compact" });
  if (hooks.type === "suspended") return hooks;

  const dropped = cut();
  const summarizes = (asked.strategy ?? own.strategy) === "summarize";
  const summary = summarizes ? await summarize(view.messages.slice(0, dropped), asked, window, context) : null;
  const saved = sizeOf(view.messages) - sizeOf(view.without(dropped, summary));
  const tokensAfter = Math.max(view.tokens - saved, sizeOf(view.without(dropped, summary)));
  log.add({ type: "context.compacted", data: { id, dropped, summary, tokensBefore: view.tokens, tokensAfter } });
  return compacted;
}

/** How many messages to drop: all but the last `keep`, and more while what is left is over `maxTokens`. */
function cutFor(view: ModelView, keep: number, maxTokens: number): number {
  const last = view.cutBefore(view.messages.length - 1);
  let cut = view.cutBefore(view.messages.length - keep);
  let left = view.tokens - sizeOf(view.messages.slice(0, cut));
  for (const message of view.messages.slice(cut, last)) {
    if (left <= maxTokens && message.role !== "tool") break;
    left -= tokensIn(message);
    cut += 1;
  }
  return cut;
}

async function summarize(
  messages: ModelMessage[],
  asked: Compaction & { timeout?: number },
  window: number,
  context: Context,
) {
  const { app, agent, session, workerSignal } = context;
  const own = contextSettingsOf(app, agent);
  const masks = app.runtime.middleware.filter(({ name }) => name === "mask_secrets");
  const filters = app.runtime.middleware.filter((entry) => entry.name === "content_filter");
  const allowed = filters.reduce((rest, filter) => withoutRejected(rest, filter.rejection_message), messages);
  const lines = allowed.map((message) => {
    const calls =
      message.role === "assistant" ? message.calls.map((call) => `\n[calls ${call.tool} ${call.arguments}]`) : [];
    return `${message.role}: ${cutMiddle(message.text + calls.join(""), 8000)}`;
  });

  await context.log.commit();
  const request: ModelRequest = {
    system: "",
    messages: [
      {
        role: "user",
        text: `${asked.summary_prompt ?? summaryRequest}\n\n${cutMiddle(lines.join("\n\n"), window * 3)}`,
      },
    ],
    tools: [],
    signal: asked.timeout
      ? AbortSignal.any([workerSignal, AbortSignal.timeout(Math.ceil(asked.timeout * 1000))])
      : workerSignal,
    onDelta() {},
    onRetry() {},
  };
  const ask = async (max_tokens: number) => {
    const model = await context.model({ ...(own.summary_brain ?? agent.brain), max_tokens });
    return withMiddleware(masks, session, model.ask)(request);
  };
  const limit = asked.summary_max_tokens ?? own.summary_max_tokens;
  let outcome = await ask(limit);
  if (outcome.type === "replied" && outcome.reply.cutOff && !outcome.reply.text.trim()) {
    outcome = await ask(limit + reasoningTokens);
  }
  workerSignal.throwIfAborted();
  if (outcome.type === "replied" && outcome.reply.text.trim()) return outcome.reply.text;
  const why = {
    failed: outcome.type === "failed" && outcome.error.message,
    aborted: "It ran out of time.",
    replied: "The model said nothing.",
  };
  throw new SluiceError("failed", `No summary could be made, so nothing was dropped. ${why[outcome.type]}`);
}

function sizeOf(messages: ModelMessage[]): number {
  return messages.reduce((sum, message) => sum + tokensIn(message), 0);
}
