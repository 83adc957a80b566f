import type { Findings } from "@/lib/core/spec/checks/findings";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { isLateBound } from "@/lib/core/template/late-bound";
import { placeholdersIn } from "@/lib/core/template/parse";
import { isTimed } from "./due-times";
import { typeProblem } from "./inputs";
import type { Pipeline } from "./pipeline";
import { wholeId } from "./step";

export function checkInputs(pipeline: Pipeline, { error }: Findings): void {
  for (const [name, input] of Object.entries(pipeline.inputs ?? {})) {
    const at = ["inputs", name];
    if (!wholeId.test(name)) error(at, "An input's name is up to 64 letters, digits, `_` or `-`.", { key: true });
    const problem = input.default === undefined ? undefined : typeProblem(input, input.default);
    if (problem) error([...at, "default"], `The default of ${quoted(name)} ${problem}.`);
    if (input.default === undefined && isTimed(pipeline)) {
      error(at, `A schedule has no one to ask for the input ${quoted(name)}. Give it a \`default\`.`, { key: true });
    }
  }
}

export function checkWebhook({ trigger }: Pipeline, { error }: Findings): void {
  const { webhook } = trigger ?? {};
  if (!webhook) return;
  const at = ["trigger", "webhook"];
  const needed = webhook.auth === "signature" ? "signature_secret" : webhook.auth === "api_key" && "api_key";
  if (needed && !webhook[needed]) error([...at, "auth"], `This check needs ${quoted(needed)}. Add it.`);
  for (const key of ["api_key", "signature_secret"] as const) {
    const other = placeholdersIn(webhook[key] ?? "").find(({ terms }) => !terms.some(isLateBound));
    if (other) error([...at, key], `${quoted(other.source)} isn't a secret. Write it as \`{{secret.NAME}}\`.`);
  }
}
