import type { ModelReply } from "@/lib/core/events/model";
import type { AskModel } from "@/lib/models/model";

/** Rewrites a text as it streams. The joined output is the same however the input is split into pieces. */
export interface TextFilter {
  push(piece: string): string;
  end(): string;
}

type Channel = "text" | "reasoning";
type Filters = Partial<Record<Channel, () => TextFilter>>;

export function applyFilter(filter: TextFilter, text: string): string {
  return filter.push(text) + filter.end();
}

/** Filters the reply both on its way to the browser and as it is stored. */
export function filteringReply(filters: Filters, ask: AskModel): AskModel {
  return async (request) => {
    const start = () => ({ text: filters.text?.(), reasoning: filters.reasoning?.() });
    let live = start();
    const pass = (channel: Channel, text?: string) => text && request.onDelta(channel, text);

    const outcome = await ask({
      ...request,
      onDelta: (channel, piece) => pass(channel, live[channel]?.push(piece) ?? piece),
      onRetry(error, next) {
        live = start();
        request.onRetry(error, next);
      },
    });
    if (outcome.type !== "replied" || outcome.reply.model.startsWith("middleware/")) return outcome;

    pass("reasoning", live.reasoning?.end());
    pass("text", live.text?.end());
    return { type: "replied", reply: filtered(outcome.reply, filters) };
  };
}

function filtered(reply: ModelReply, filters: Filters): ModelReply {
  const text = filters.text ? applyFilter(filters.text(), reply.text) : reply.text;
  const reasoning = reply.reasoning && filters.reasoning && applyFilter(filters.reasoning(), reply.reasoning);
  if (reasoning === undefined || reasoning === reply.reasoning) return { ...reply, text };

  // `echo`, the provider's own copy of the reply, has the unfiltered reasoning, so it is dropped.
  const { echo: _, ...rest } = reply;
  return { ...rest, text, reasoning };
}
