import { LRUCache } from "lru-cache";
import { inputSchemaOf } from "@/lib/core/catalog/params";
import { tokensIn } from "@/lib/core/events/model-view";
import { shared } from "@/lib/host/shared";
import type { Endpoint } from "@/lib/models/endpoint";
import type { AskModel, ModelRequest } from "@/lib/models/model";
import { askServerForWindow, isOllama } from "./ask-server";

/** Each is the smallest in its family, since compacting early costs less than being refused. */
const windowsByName: [family: RegExp, tokens: number][] = [
  [/gpt-4\.1|gemini|deepseek-v4/i, 1_000_000],
  [/gpt-[5-9](?!.*chat)/i, 272_000],
  [/claude|(^|\/)o[134]\b/i, 200_000],
  [/gpt-3\.5/i, 16_000],
];
/** Nearly every current model takes this much, and a server that takes less says so by refusing the request. */
const usualWindow = 128_000;
/** What Ollama and LM Studio load a model with on an ordinary machine. */
const usualLocalWindow = 4096;

const answers = shared("models.windows", () => new LRUCache<string, Promise<number | undefined>>({ max: 1000 }));
const keyOf = ({ provider, baseUrl, model }: Endpoint) => `${provider} ${baseUrl} ${model}`;

function reportedWindow(endpoint: Endpoint): Promise<number | undefined> {
  let answer = answers.get(keyOf(endpoint));
  if (!answer) {
    answer = askServerForWindow(endpoint);
    // A local server may load the model again with another size at any time.
    answers.set(keyOf(endpoint), answer, { ttl: cutsLongPrompts(endpoint) ? 30_000 : 900_000 });
  }
  return answer;
}

/** The size of the model's context window in tokens: what its server reports, or else what its name suggests. */
export async function contextWindowOf(endpoint: Endpoint): Promise<number> {
  const reported = await reportedWindow(endpoint);
  if (reported) return reported;
  if (cutsLongPrompts(endpoint)) return usualLocalWindow;
  return windowsByName.find(([family]) => family.test(endpoint.model))?.[1] ?? usualWindow;
}

function cutsLongPrompts(endpoint: Endpoint): boolean {
  return isOllama(endpoint) || endpoint.provider === "lm_studio";
}

/**
 * Ollama and LM Studio can drop part of a prompt that is too long, and say nothing. This reports such a prompt as an
 * overflow, as other servers do, so that the chat is compacted.
 */
export function withOverflowCheck(endpoint: Endpoint, ask: AskModel): AskModel {
  if (!cutsLongPrompts(endpoint)) return ask;
  return async (request) => {
    const window = await reportedWindow(endpoint);
    // This request loads the model, after which the server can report its window.
    if (!window) return ask(request).finally(() => answers.delete(keyOf(endpoint)));

    const tokens = estimateTokens(request);
    if (tokens <= window) return ask(request);
    const message =
      `The prompt has about ${tokens} tokens, and the server runs ${endpoint.model} with a window of ${window}. ` +
      "Raise the context length in the server's settings; in Ollama, that is OLLAMA_CONTEXT_LENGTH.";
    return { type: "failed", error: { code: "context_overflow", message } };
  };
}

/** A rough count of the tokens in a request. */
export function estimateTokens({ system, tools, messages }: ModelRequest): number {
  const toolText = tools.map((tool) => tool.description + JSON.stringify(inputSchemaOf(tool))).join("");
  const fixed = tokensIn({ role: "system", text: system + toolText });
  return messages.reduce((sum, message) => sum + tokensIn(message), fixed);
}
