import type { ToolDeclaration, ToolResult } from "@/lib/core/catalog/tool";
import { SluiceError } from "@/lib/core/errors";
import { type Json, type JsonObject, mapStrings, type Path } from "@/lib/core/json";
import { redactSecrets } from "@/lib/core/secrets/find-secrets";
import { literalKeyIn } from "@/lib/core/secrets/literal-keys";
import type { App } from "@/lib/core/spec/app";
import type { Sample } from "@/lib/core/spec/hook-tests";
import { dryRun, failureOf, hooksIn, rulesIn } from "./dry-run";

/** Past this many dry runs, the hooks are taken to need more of the output than a test should hold. */
const mostTries = 200;

/**
 * Makes a sample from a recorded call safe to save in the app file, which every member can read. It keeps only the
 * recorded output lines that the hooks need in order to decide as they did, and lines that the user typed. Anything
 * that looks like a key is redacted, in the arguments too. Throws if the hooks would then decide differently.
 */
export function withoutRecordedOutput(
  sample: Sample,
  recorded: ToolResult,
  app: App,
  tools: ToolDeclaration[],
): Sample {
  const recordedLines = linesIn({ ...recorded });
  const decisionsOn = (tried: Sample) => {
    const run = dryRun(app, tools, tried);
    const hooks = hooksIn(run).map((hook) => [hook.hookId, hook.type, failureOf(hook) === undefined]);
    return JSON.stringify([run.outcome.type, hooks, rulesIn(run)]);
  };
  const wanted = decisionsOn(sample);

  const dropped = new Set<string>();
  const trimmed = (change = (line: string, _path: Path) => line): Sample => {
    const result = mapStrings({ ...sample.result }, (text, path) =>
      text
        .split("\n")
        .filter((line) => !dropped.has(line))
        .map((line) => (recordedLines.has(line) ? change(line, path) : line))
        .join("\n"),
    );
    return { ...sample, result: result as Sample["result"] };
  };
  let tries = 0;
  const drop = (lines: string[]) => {
    if (tries++ > mostTries) throw refusal("The hooks depend on much of this recorded output.");
    for (const line of lines) dropped.add(line);
    if (decisionsOn(trimmed()) === wanted) return;
    for (const line of lines) dropped.delete(line);
    const half = Math.floor(lines.length / 2);
    if (half > 0) for (const part of [lines.slice(0, half), lines.slice(half)]) drop(part);
  };
  drop([...recordedLines]);

  const safe = { ...trimmed(withoutKeys), params: mapStrings(sample.params, withoutKeys) as JsonObject };
  if (decisionsOn(safe) !== wanted) throw refusal("The hooks depend on a key or a password in this recorded call.");
  return safe;
}

function withoutKeys(text: string, path: Path): string {
  return literalKeyIn(text, path) ? "[REDACTED]" : redactSecrets(text);
}

function linesIn(value: Json): Set<string> {
  const lines = new Set<string>();
  mapStrings(value, (text) => {
    for (const line of text.split("\n")) lines.add(line);
    return text;
  });
  return lines;
}

function refusal(cause: string): SluiceError {
  return new SluiceError("invalid", `${cause} Pick the tool from the list, type made-up values, and keep that.`);
}
