import { newId } from "@/lib/core/ids";
import type { Path } from "@/lib/core/json";
import { matchFormats } from "./find-secrets";
import { keyFormats } from "./secret-formats";

const secretName =
  /(^|_)((api|access|private|secret|subscription|license)_?key|token|secret|pass(word|wd)?|authorization)$/;
/** Tokens that mark a place in a list of results. */
const cursorName = /(^|_)(page|next|sync|continuation|pagination)_token$/;
const authorizationScheme = /^(bearer|basic|token) +/i;

/** What people write where a key is required and none is checked, as for a local model. */
const dummyKey =
  /^([a-z]+[-_])*(placeholder|dummy|none|empty|needed|required|unused|ollama|claude-code|lm-?studio|sk-ant-test)([-_][a-z]+)*$/i;

/** Whether the field at `path` is for a key, a token or a password, going by its name: `api_key`, `X-Auth-Token`. */
export function isSecretField(path: Path): boolean {
  const name = String(path.at(-1))
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replaceAll("-", "_")
    .toLowerCase();
  return (secretName.test(name) && !cursorName.test(name)) || takesHttpAuth(path);
}

/** The `auth` parameter of the `http` tools, which is `Bearer TOKEN` or else the name of a credential. */
function takesHttpAuth(path: Path): boolean {
  return path.at(-1) === "auth" && ["params", "map", "extra"].includes(String(path.at(-2)));
}

/** The key that a secret field's text spells out, apart from a leading `Bearer `. None if a placeholder gives it. */
export function literalKeyIn(text: string, path: Path): { prefix: string; key: string } | undefined {
  const prefix = authorizationScheme.exec(text.trimStart())?.[0] ?? "";
  const key = text.trimStart().slice(prefix.length).trim();
  const isKey = key !== "" && !key.includes("{{") && !dummyKey.test(key) && (prefix !== "" || !takesHttpAuth(path));
  return isSecretField(path) && isKey ? { prefix, key } : undefined;
}

/** Whether any text, such as a command or a URL, holds something that can only be a key or a password. */
export function containsKey(text: string): boolean {
  return matchFormats(text, keyFormats).length > 0;
}

/**
 * A name for a credential that holds the field at `path`, such as `ALERTS_API_KEY_7F3A`. The random end keeps it from
 * replacing a credential that the saved app still uses.
 */
export function newCredentialName(path: Path): string {
  const generic = /^(\d+|config|headers|default_headers|env|params|map|extra|action|actions|variables|dev)$/;
  const words = path.map(String).filter((step) => !generic.test(step));
  const name = `${words.slice(-2).join("_")}_${newId("cred").slice(-4)}`.toUpperCase().replace(/[^A-Z0-9]+/g, "_");
  return name.slice(-60).replace(/^(SLUICE|[_\d])+/, "");
}
