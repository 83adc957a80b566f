import { parseModelChoice, providerId } from "@/lib/core/catalog/providers";
import { SluiceError } from "@/lib/core/errors";
import type { Brain } from "@/lib/core/spec/brain";
import { excerpt } from "@/lib/core/text";
import { type DefaultModel, defaultModel } from "./default-model";

/** The brain to use, after applying the chat's own choice of model and resolving `provider: default`. */
export async function chooseBrain(brain: Brain, choice: string | null): Promise<Brain> {
  const chosen = choice === null ? brain : withChoice(brain, choice);
  if (chosen.provider !== "default") return chosen;

  const saved = await defaultModel.read();
  if (saved) return { ...portableSettings(chosen), ...brainOf(saved) };
  throw new SluiceError(
    "not_set_up",
    "No default model is set. An admin can choose one under Settings > Default model.",
  );
}

export function brainOf({ provider, model, credential, baseUrl }: DefaultModel): Brain {
  return {
    provider,
    model: model ?? undefined,
    credential: credential === null ? undefined : { ref: credential },
    config: baseUrl === null ? {} : { base_url: baseUrl },
  };
}

function withChoice(brain: Brain, choice: string): Brain {
  const parsed = parseModelChoice(choice);
  if (!parsed) {
    throw new SluiceError("invalid", `"${excerpt(choice)}" is not a model. Use demo, default or provider/model.`);
  }
  const sameProvider = parsed.provider === providerId(brain.provider);
  return sameProvider ? { ...brain, ...parsed } : { ...portableSettings(brain), ...parsed, config: {} };
}

/** The settings that still apply on another provider. The key and the address don't. */
function portableSettings({ temperature, top_p, max_tokens, timeout, fallback }: Brain) {
  return { temperature, top_p, max_tokens, timeout, fallback };
}
