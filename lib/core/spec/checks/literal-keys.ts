import type { Path } from "@/lib/core/json";
import { containsKey, literalKeyIn } from "@/lib/core/secrets/literal-keys";
import { type Draft, startsWith, textOf } from "@/lib/core/spec/reader/draft";
import type { Findings } from "./findings";

const messages = {
  webhook:
    "This key is stored in clear. Store it as a credential under Settings, and write `{{secret.NAME}}` in its place.",
  app:
    "This looks like a key or a password, and every member can read this file. " +
    "Store it as a credential under Settings, and write `{{secret.NAME}}` in its place.",
  pipeline:
    "This looks like a key or a password, and it would be stored in clear with each run. " +
    "Put it in the settings of the app's module instead, as `{{secret.NAME}}`.",
};

/** Warns of each key, token and password that the file spells out. The keys in tests are meant to be made up. */
export function checkLiteralKeys(kind: keyof typeof messages, draft: Draft, findings: Findings, path: Path = []): void {
  if (startsWith(path, ["dev", "tests"])) return;
  const text = textOf(draft);
  if (text !== undefined && (literalKeyIn(text, path) || containsKey(text)))
    findings.warn(path, messages[kind === "pipeline" && path[0] === "trigger" ? "webhook" : kind]);
  if (draft.type === "list")
    for (const [index, item] of draft.items.entries()) checkLiteralKeys(kind, item, findings, [...path, index]);
  if (draft.type === "map")
    for (const { key, value } of draft.entries) checkLiteralKeys(kind, value, findings, [...path, key]);
}
