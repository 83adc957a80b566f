import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { SluiceError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { dryRun, hooksIn } from "@/lib/core/simulation/dry-run";
import { testOf } from "@/lib/core/simulation/run-test";
import type { App } from "@/lib/core/spec/app";
import type { Sample } from "@/lib/core/spec/hook-tests";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { sampleOf } from "./call-sample";
import { type DraftSource, draftApp, readSource } from "./draft-app";
import type { LoggedCall } from "./judged-call";
import { type RuleEffect, ruleEffects } from "./proposed-draft";
import { ruleChoices } from "./rule-choices";

/**
 * Drafts the rule that blocks a logged call, asks about it or allows it, with a test that is made from the call.
 * `breadthId` picks one of its `ruleChoices`. Throws a `SluiceError` that says why no such rule can be drafted.
 */
export function draftRule(source: DraftSource, logged: LoggedCall, effect: RuleEffect, breadthId?: string) {
  const before = readSource(source).app;
  const tools = allToolsOf(before, source.lists);
  const { call, choices, usual } = ruleChoices(before, tools, logged, effect);
  const choice = breadthId === undefined ? usual : choices.find(({ breadth }) => breadth.id === breadthId);
  if (!choice) {
    const ids = choices.map(({ breadth }) => quoted(breadth.id)).join(", ");
    const problem = breadthId === undefined ? "No narrow rule fits this call" : "That breadth doesn't fit this call";
    throw new SluiceError("invalid", `${problem}. Give one of these as \`breadth\`: ${ids}.`);
  }

  const { title, changes } = choice;
  const { yaml, app, problems, failures } = draftApp(source, changes, ({ app, ids }) => {
    const sample = sampleOf(logged, call, [before, app], tools);
    return [testOfRule(title, sample, { app, tools, outcome: ruleEffects[effect].outcome, hookIds: ids })];
  });
  if (!app || failures.length > 0) {
    const [reason] = app ? failures : problems;
    throw new SluiceError("conflict", `Sluice could not draft a rule that works for this call. ${reason}`);
  }
  return { title, yaml };
}

interface Expected {
  app: App;
  tools: ToolDeclaration[];
  outcome: string;
  /** The hooks that the draft adds or changes. The test names no other, so that they can change freely. */
  hookIds: string[];
}

function testOfRule(name: string, whole: Sample, { app, tools, outcome, hookIds }: Expected): JsonObject {
  // A test has no earlier calls, so a behaviour rule may refuse in it what it let through in the chat.
  const sample: Sample = dryRun(app, tools, whole).outcome.type === outcome ? whole : { ...whole, on: "tool_start" };
  const run = dryRun(app, tools, sample);
  const named = hooksIn(run).filter(({ hookId }) => hookIds.includes(hookId));
  const lists = ["fired", "skipped"].map(
    (list) => [list, named.filter(({ type }) => type === list).map(({ hookId }) => hookId)] as const,
  );
  const expect = { outcome, ...Object.fromEntries(lists.filter(([, ids]) => ids.length > 0)) };
  return { ...(testOf(name, app, sample, run) as JsonObject), expect };
}
