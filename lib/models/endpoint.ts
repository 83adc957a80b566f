import { findProvider, providerId } from "@/lib/core/catalog/providers";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import type { Brain } from "@/lib/core/spec/brain";
import { type Credential, type CredentialScopeIds, findCredential } from "@/lib/store/settings/credentials";
import { chooseProtocol, isAzure, sonarModel } from "./choose-protocol";

/** A brain with its address and key found. */
export interface Endpoint extends Pick<Brain, "temperature" | "top_p" | "max_tokens" | "timeout"> {
  provider: string;
  model: string;
  protocol: "chat" | "responses" | "anthropic";
  /** The file names no API, so a request may go to OpenAI's other one if the server refuses `protocol`. */
  mayChangeProtocol: boolean;
  baseUrl: string;
  /** Null for a server that asks for none. */
  apiKey: string | null;
}

/** Whose credentials may be used, and how the file's placeholders are filled in. */
export interface KeySource extends CredentialScopeIds {
  /** Resolves `{{env.X}}` and `{{secret.X}}`, and throws a SluiceError when one is unset. */
  fill(text: string): Promise<string>;
}

type Connection = Pick<Endpoint, "baseUrl" | "apiKey">;

/** Values that app files use as `api_key` for a server that needs no key. */
const dummyKeys = ["", "placeholder", "ollama"];

export async function findEndpoint(brain: Brain, keySource: KeySource): Promise<Endpoint> {
  const { temperature, top_p, max_tokens, timeout } = brain;
  const provider = providerId(brain.provider);
  const { baseUrl, apiKey } = await findConnection(brain, provider, keySource);
  if (apiKey !== null && !/^[ -~]+$/.test(apiKey)) {
    throw notSetUp(`The key for ${provider} holds a line break or a character that no key has. Enter it again.`);
  }
  const model = await keySource.fill(brain.model ?? "");
  if (sonarModel.test(model) && new URL(baseUrl).hostname === "api.perplexity.ai") {
    throw notSetUp(
      `Perplexity has closed the chat completions API that served "${model}". ` +
        "Name a model of its Agent API instead, such as perplexity/sonar.",
    );
  }
  const address = { provider, model, baseUrl };
  const protocol = chooseProtocol(brain, address);
  if (protocol.protocol !== "anthropic" && isAzure(address)) address.baseUrl = azureV1Url(baseUrl);
  return { ...address, ...protocol, apiKey, temperature, top_p, max_tokens, timeout };
}

/** Azure's portal shows a resource's address, or a deployment's. Its v1 API, which needs no API version, serves both. */
function azureV1Url(baseUrl: string): string {
  const { origin, pathname } = new URL(baseUrl);
  return /^\/(openai(\/deployments\/.*)?)?$/.test(pathname) ? `${origin}/openai/v1` : baseUrl;
}

async function findConnection(brain: Brain, provider: string, { fill, ...holder }: KeySource): Promise<Connection> {
  const usual = findProvider(provider);
  const addressOf = (credential: Pick<Credential, "baseUrl">) => credential.baseUrl ?? usual?.baseUrl;
  const { ref, scope } = brain.credential ?? {};

  const named = ref
    ? await findCredential({ name: ref, ...holder }, (found) => !scope || found.scope === scope)
    : undefined;
  if (named?.baseUrl) return { baseUrl: named.baseUrl, apiKey: named.apiKey };

  const writtenUrl = brain.config.base_url ? checkedUrl(await fill(brain.config.base_url), provider) : undefined;
  const baseUrl = writtenUrl ?? usual?.baseUrl;
  const at = (apiKey: string | null): Connection => {
    if (baseUrl) return { baseUrl, apiKey };
    throw notSetUp(`Sluice doesn't know where "${provider}" is. Give its base URL in the app or under Settings.`);
  };
  if (named) return at(named.apiKey);

  const written = await writtenKey(brain, fill);
  if (written.type === "key") return at(written.value);

  // A key that the file doesn't name goes only to the address that it was saved for.
  const saved =
    !ref && (await findCredential({ provider, ...holder }, (found) => !writtenUrl || addressOf(found) === writtenUrl));
  if (saved) return saved.baseUrl ? { baseUrl: saved.baseUrl, apiKey: saved.apiKey } : at(saved.apiKey);

  const mayNeedNoKey = !usual || usual.local || baseUrl !== usual.baseUrl;
  if (written.type === "dummy" && mayNeedNoKey && (written.value || !ref)) return at(written.value || null);

  const credential = ref ? `named "${ref}"${scope ? ` with the scope ${scope}` : ""}` : `for the provider ${provider}`;
  const address = !ref && writtenUrl && writtenUrl !== usual?.baseUrl ? ", with this app's base URL," : "";
  const why = written.type === "unusable" ? ` The app's own api_key can't be used: ${written.reason}` : "";
  throw notSetUp(
    `There is no API key for ${usual?.name ?? provider}. Add a credential ${credential}${address} under Settings.${why}`,
  );
}

type WrittenKey = { type: "key" | "dummy"; value: string } | { type: "unusable"; reason: string };

async function writtenKey({ config }: Brain, fill: KeySource["fill"]): Promise<WrittenKey> {
  try {
    const value = config.api_key ? (await fill(config.api_key)).trim() : "";
    if (value !== "claude-code") return { type: dummyKeys.includes(value) ? "dummy" : "key", value };
    return { type: "unusable", reason: "`claude-code` stands for a Claude Code login, which Sluice doesn't use." };
  } catch (error) {
    if (isSluiceError(error)) return { type: "unusable", reason: error.message };
    throw error;
  }
}

/** One spelling for each address, or undefined if `text` is not a plain http(s) one. */
export function normalUrl(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const { protocol, origin, pathname, username, password, search } = new URL(text);
  const plain = /^https?:$/.test(protocol) && !username && !password && !search;
  return plain ? origin + pathname.replace(/\/$/, "") : undefined;
}

export const urlHint = "The base URL has to start with http:// or https://, and hold no password or query.";

function checkedUrl(text: string, provider: string): string {
  const url = normalUrl(text);
  if (url) return url;
  throw notSetUp(`${urlHint} Correct config.base_url for ${provider}.`);
}

function notSetUp(message: string): SluiceError {
  return new SluiceError("not_set_up", message);
}
