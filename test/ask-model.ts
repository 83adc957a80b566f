import { z } from "zod";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { SluiceError } from "@/lib/core/errors";
import { brainSchema } from "@/lib/core/spec/brain";
import type { AskModel, ModelRequest } from "@/lib/models/model";
import { openModel } from "@/lib/models/open-model";

export function toolNamed(id: string, shortName?: string): ToolDeclaration {
  const input = z.object({ path: z.string().optional() });
  return { id, shortName, description: `The ${id} tool.`, risk: "low", effect: "none", input, output: z.null() };
}

/** Opens a brain, as an app file would spell it, on a server where no variable is set. */
export async function openBrain(brain: object, more: Partial<Parameters<typeof openModel>[0]> = {}) {
  async function fill(text: string) {
    if (text.includes("{{")) throw new SluiceError("not_set_up", `${text} is not set.`);
    return text;
  }
  return (await openModel({ brain: brainSchema.parse(brain), choice: null, userId: "user", fill, ...more })).ask;
}

/** One round, with what streamed since the last retry. A string stands for one message from the user. */
export async function round(ask: AskModel, request: string | Partial<ModelRequest> = "Hello") {
  let streamed = { text: "", reasoning: "" };
  const retries: string[] = [];
  const outcome = await ask({
    system: "",
    messages: [{ role: "user", text: typeof request === "string" ? request : "Hello" }],
    tools: [],
    signal: new AbortController().signal,
    onDelta: (channel, text) => {
      streamed[channel] += text;
    },
    onRetry: (error, next) => {
      streamed = { text: "", reasoning: "" };
      retries.push(`${error.code} ${next}`);
    },
    ...(typeof request === "string" ? {} : request),
  });
  return { ...outcome, streamed, retries };
}
