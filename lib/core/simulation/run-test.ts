import { canonicalParams } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { isSluiceError } from "@/lib/core/errors";
import { type Json, type JsonObject, jsonEquals, mapStrings } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { approversInWords } from "@/lib/core/spec/approvers";
import { givenSchema, type HookTest, type Sample, sampleSchema } from "@/lib/core/spec/hook-tests";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { allHookIdsOf } from "@/lib/core/spec/hooks/identity";
import { excerpt } from "@/lib/core/text";
import { approversIn, type DryRun, dryRun, failureOf, hooksIn, rulesIn, toolOf } from "./dry-run";

/** How an app file writes two braces that start no placeholder. */
const braces = "{{'{{'}}";

/** Escapes `{{` in a text, so that no part of it is read as a placeholder in an app file. */
export function escapeBraces(text: string): string {
  return text.replaceAll("{{", braces);
}

/** A test with its braces unescaped: its texts are data, and have no placeholders. */
export function readTest(test: HookTest): HookTest {
  return mapStrings(test as Json, (text) => text.replaceAll(braces, "{{")) as HookTest;
}

/** Each of the test's expectations that the app doesn't meet. Empty when it passes. */
export function runTest(app: App, tools: ToolDeclaration[], written: HookTest): string[] {
  const test = readTest(written);
  try {
    const run = dryRun(test.enforce ? enforcing(app) : app, tools, test);
    const { expect } = test;
    const params = expect.params && canonicalParams(toolOf(test, app, tools), expect.params);
    const rules = (expect.rules ?? []).filter((id) => !rulesIn(run).includes(id));
    return [
      ...outcomeProblems({ ...expect, params }, run),
      ...approverProblems(expect, run),
      ...hookProblems(expect, run, new Set(allHookIdsOf(app))),
      ...rules.map((id) => `The rule \`${id}\` did not fire.`),
    ];
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    return [error.message];
  }
}

function enforcing(app: App): App {
  const enforced = <Owner extends { hooks: Hook[] }>(owner: Owner): Owner => ({
    ...owner,
    hooks: owner.hooks.map((hook) => ({ ...hook, mode: "enforce" })),
  });
  return { ...app, runtime: enforced(app.runtime), agents: app.agents.map(enforced), packs: app.packs?.map(enforced) };
}

const outcomeWords = { runs: "goes ahead", asks: "waits for approval", refused: "is refused" };

function outcomeProblems(expect: HookTest["expect"], { outcome }: DryRun): string[] {
  const isRefused = outcome.type === "refused";
  const actual = isRefused ? `is refused by \`${outcome.by}\`: ${outcome.reason}` : `${outcomeWords[outcome.type]}.`;
  if (expect.outcome && expect.outcome !== outcome.type) {
    return [`Expected that it ${outcomeWords[expect.outcome]}, but it ${actual}`];
  }
  if (expect.refused_by && !(isRefused && outcome.by === expect.refused_by)) {
    return [`Expected that \`${expect.refused_by}\` refuses it, but it ${actual}`];
  }
  return (["params", "result"] as const).flatMap((key) => {
    const [wanted, got] = [expect[key], isRefused ? undefined : outcome[key]];
    if (!wanted || (got && jsonEquals({ ...wanted }, { ...got }))) return [];
    return [`Expected other \`${key}\`, but ${got ? `got ${excerpt(JSON.stringify(got), 400)}` : `it ${actual}`}`];
  });
}

function approverProblems({ approvers }: HookTest["expect"], run: DryRun): string[] {
  const asked = approversIn(run);
  if (!approvers || asked.some((group) => jsonEquals([group].flat().sort(), [approvers].flat().sort()))) return [];
  const actual =
    asked.length > 0 ? `it asks ${asked.map(approversInWords).join(", then ")}` : "no hook names approvers";
  return [`Expected that it asks ${approversInWords(approvers)}, but ${actual}.`];
}

function hookProblems({ fired = [], skipped = [] }: HookTest["expect"], run: DryRun, known: Set<string>): string[] {
  const hooks = new Map(hooksIn(run).map((hook) => [hook.hookId, hook]));
  const problemOf = (id: string, mustFire: boolean) => {
    const hook = hooks.get(id);
    if (!hook && !known.has(id)) return `There is no hook \`${id}\`. Put it back, or take it out of the test.`;
    if (!mustFire) return hook?.type === "fired" ? `\`${id}\` fired, and should not have.` : undefined;
    if (hook?.type !== "fired") return `\`${id}\` did not fire: ${hook?.reason ?? "its event never came"}.`;
    const failure = failureOf(hook);
    return failure && `\`${id}\` fired, but its action would fail. ${failure}`;
  };
  return [...fired.map((id) => problemOf(id, true)), ...skipped.map((id) => problemOf(id, false))].flatMap(
    (problem) => problem ?? [],
  );
}

/** A test, as written in a file, that expects the result of a dry run. Default values are left out. */
export function testOf(name: string, app: App, sample: Sample, run: DryRun): Json {
  const { outcome } = run;
  const written = new Set(allHookIdsOf(app));
  const hooks = hooksIn(run).filter(({ hookId }) => written.has(hookId));
  const idsOf = (type: string) => hooks.filter((hook) => hook.type === type).map(({ hookId }) => hookId);
  const blank = sampleSchema.parse({});
  const resultOf = (result = blank.result) => without(blank.result, { ...result });
  const ending =
    outcome.type === "refused"
      ? { refused_by: outcome.by }
      : {
          params: outcome.params && !jsonEquals(outcome.params, sample.params) ? outcome.params : undefined,
          result:
            outcome.result && !jsonEquals({ ...outcome.result }, sample.result) ? resultOf(outcome.result) : undefined,
        };
  const expect = {
    outcome: outcome.type,
    ...ending,
    approvers: approversIn(run)[0],
    fired: idsOf("fired"),
    skipped: idsOf("skipped"),
    rules: rulesIn(run),
  };
  const { tool, on, caller, agent, params } = sample;
  const test = without(
    { params: {}, result: {}, given: {} },
    {
      ...{ name, tool, on, caller, agent, params },
      result: outcome.type === "refused" ? undefined : resultOf(sample.result),
      given: without(givenSchema.parse({}), sample.given),
      expect: without({ fired: [], skipped: [], rules: [] }, expect),
    },
  );
  return mapStrings(test, escapeBraces);
}

type Loose = Record<string, Json | undefined>;

function without(defaults: Loose, values: Loose): JsonObject {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) =>
      value === undefined || jsonEquals(value, defaults[key]) ? [] : [[key, value]],
    ),
  );
}
