import { z } from "zod";
import { findProvider, providerId } from "@/lib/core/catalog/providers";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { brainOf } from "@/lib/models/choose-brain";
import { type DefaultModel, defaultModel } from "@/lib/models/default-model";
import { findEndpoint } from "@/lib/models/endpoint";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { credentialsOf } from "@/lib/store/settings/credentials";
import { baseUrlInput, nameInput, optional, parseForm } from "./model-forms";
import { type ModelTest, testEndpoint } from "./model-test";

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

interface ModelChoiceOption {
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
  if (model) await checkCredential(actor, model);
  await db().$transaction(async (tx) => {
    await (model ? defaultModel.write(model, tx) : defaultModel.clear(tx));
    const deed = model ? "saved" : "removed";
    await recordChange(tx, { userId: actor.id, subject: "setting", id: "default_model", name: "default model", deed });
  });
  return model;
}

/** Tests a model as everyone would reach it, so with shared keys only. The model need not have been saved. */
export async function testModel(actor: Actor, input: ModelInput): Promise<ModelTest> {
  requireAdmin(actor, "test a model");
  const model = parseForm(modelInput, input);
  if (model.provider === "demo") {
    return { type: "connected", model: "demo/scripted", baseUrl: null, ms: 0, calledTool: true };
  }
  try {
    await checkCredential(actor, model);
    return await testEndpoint(await findEndpoint(brainOf(model), { userId: "", fill: async (text) => text }));
  } catch (error) {
    if (isSluiceError(error)) return { type: "failed", message: error.message };
    throw error;
  }
}

/** Throws unless everyone may use the model's key, and its requests would go to the base URL that was entered. */
async function checkCredential(actor: Actor, { provider, credential: name, baseUrl }: DefaultModel): Promise<void> {
  const candidates = (await credentialsOf(actor.id)).filter((credential) =>
    name === null ? credential.provider === provider && !credential.appId : credential.name === name,
  );
  const shared = candidates.find(({ scope }) => scope === "system_wide");
  const [restricted] = candidates;
  if (!shared && restricted) {
    throw new SluiceError(
      "invalid",
      `The key ${restricted.name} is only for ${restricted.appId ? "one app" : "you"}, but the default model is for ` +
        'everyone. Add a key that "Everyone, in every app" may use.',
    );
  }
  if (name === null) return;
  if (!shared) throw new SluiceError("invalid", `There is no key named ${name}. Add it, or pick another.`);
  if (baseUrl && shared.baseUrl && shared.baseUrl !== baseUrl) {
    throw new SluiceError(
      "invalid",
      `The key ${name} was saved for ${shared.baseUrl}, and is sent nowhere else. ` +
        `Add a key for ${baseUrl}, or change Base URL back.`,
    );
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
