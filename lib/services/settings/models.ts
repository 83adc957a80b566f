import { z } from "zod";
import { findProvider, providerId } from "@/lib/core/catalog/providers";
import { isSluiceError } from "@/lib/core/errors";
import { askEndpoint } from "@/lib/models/ask-endpoint";
import { brainOf } from "@/lib/models/choose-brain";
import { type DefaultModel, defaultModel } from "@/lib/models/default-model";
import { findEndpoint } from "@/lib/models/endpoint";
import type { ModelRequest } from "@/lib/models/model";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { baseUrlInput, nameInput, optional, parseForm } from "./model-forms";

export type { DefaultModel };

const modelInput = z
  .object({
    provider: nameInput("provider").transform(providerId),
    model: optional(z.string().regex(/^[!-~]{1,200}$/, "A model's name has up to 200 characters, and no spaces.")),
    credential: optional(nameInput("credential's name")),
    baseUrl: baseUrlInput,
  })
  .refine(({ provider }) => provider !== "default", "Choose a provider, such as openai or ollama.")
  .refine(({ provider, model }) => model || provider === "demo", "Enter the model's name.");

export type ModelInput = z.input<typeof modelInput>;
export type ModelTest = { type: "connected"; model: string; ms: number } | { type: "failed"; message: string };

export interface ModelChoiceOption {
  /** What a new chat takes as its `model`. */
  value: string;
  label: string;
}

export async function getDefaultModel(_actor: Actor): Promise<DefaultModel | null> {
  return (await defaultModel.read()) ?? null;
}

/** Null leaves the server with no default model. */
export async function setDefaultModel(actor: Actor, input: ModelInput | null): Promise<DefaultModel | null> {
  requireAdmin(actor, "set the default model");
  const model = input === null ? null : parseForm(modelInput, input);
  await db().$transaction(async (tx) => {
    await (model ? defaultModel.write(model, tx) : defaultModel.clear(tx));
    const deed = model ? "saved" : "removed";
    await recordChange(tx, { userId: actor.id, subject: "setting", id: "default_model", name: "default model", deed });
  });
  return model;
}

/** Sends the model one short message, with no retry. The model need not have been saved. */
export async function testModel(actor: Actor, input: ModelInput): Promise<ModelTest> {
  requireAdmin(actor, "test a model");
  const brain = { ...brainOf(parseForm(modelInput, input)), max_tokens: 64, timeout: 60 };
  if (brain.provider === "demo") return { type: "connected", model: "demo/scripted", ms: 0 };

  const request: ModelRequest = {
    system: "",
    messages: [{ role: "user", text: "Reply with the word OK." }],
    tools: [],
    signal: new AbortController().signal,
    onDelta() {},
    onSetback() {},
  };
  try {
    const endpoint = await findEndpoint(brain, { userId: actor.id, fill: async (text) => text });
    const start = performance.now();
    const outcome = await askEndpoint(endpoint, request, 1);
    if (outcome.type === "failed") return { type: "failed", message: outcome.error.message };
    return {
      type: "connected",
      model: `${endpoint.provider}/${endpoint.model}`,
      ms: Math.round(performance.now() - start),
    };
  } catch (error) {
    if (isSluiceError(error)) return { type: "failed", message: error.message };
    throw error;
  }
}

/** What a chat can be started on besides its app's model. Any `provider/model` may be typed as well. */
export async function listModelChoices(actor: Actor): Promise<ModelChoiceOption[]> {
  const demo = { value: "demo", label: "Demo model (scripted)" };
  const saved = await getDefaultModel(actor);
  if (!saved?.model || saved.provider === "demo") return [demo];
  const provider = findProvider(saved.provider)?.name ?? saved.provider;
  return [{ value: "default", label: `Default (${provider} ${saved.model})` }, demo];
}
