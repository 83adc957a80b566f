import type { Path } from "@/lib/core/json";
import { containsKey, literalKeyIn } from "@/lib/core/secrets/literal-keys";
import { startsWith, type Tree, textOf } from "@/lib/core/spec/reader/tree";
import type { Findings } from "./findings";

const messages = {
  webhook:
    "This key is stored as plain text. Store it as a credential under Settings, and write `{{secret.NAME}}` in its place.",
  app:
    "This looks like a key or a password, and every member can read this file. " +
    "Store it as a credential under Settings, and write `{{secret.NAME}}` in its place.",
  pipeline:
    "This looks like a key or a password, and it would be stored as plain text with each run. " +
    "Put it in the settings of the app's module instead, as `{{secret.NAME}}`.",
};

/** Warns of each key, token or password that is written in the file. `dev.tests` is skipped, as its keys are fake. */
export function checkLiteralKeys(kind: keyof typeof messages, tree: Tree, findings: Findings, path: Path = []): void {
  if (startsWith(path, ["dev", "tests"])) return;
  const text = textOf(tree);
  if (text !== undefined && (literalKeyIn(text, path) || containsKey(text)))
    findings.warn(path, messages[kind === "pipeline" && path[0] === "trigger" ? "webhook" : kind]);
  if (tree.type === "list")
    for (const [index, item] of tree.items.entries()) checkLiteralKeys(kind, item, findings, [...path, index]);
  if (tree.type === "map")
    for (const { key, value } of tree.entries) checkLiteralKeys(kind, value, findings, [...path, key]);
}
