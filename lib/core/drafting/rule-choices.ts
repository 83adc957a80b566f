import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { SluiceError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { hooksOf } from "@/lib/core/rules/agent-hooks";
import { checkCapabilities, covers } from "@/lib/core/rules/capability-gates";
import { escapeBraces } from "@/lib/core/simulation/run-test";
import type { Agent } from "@/lib/core/spec/agent";
import { type App, actingAgents, entryAgentIdOf } from "@/lib/core/spec/app";
import { toolIs } from "@/lib/core/spec/graph/hook-gestures";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { type AppChange, requiredPackError } from "./app-changes";
import { type Breadth, breadthsOf, mainCommandsOf, readCondition } from "./breadths";
import { exceptionFor, hooksStopping, onlyWithin, rewrittenBy, type StoppingHook } from "./exceptions-for";
import { editsToGrant, hookCalling } from "./grant-edits";
import { firesOn, type JudgedCall, judgedCallOf, type LoggedCall } from "./judged-call";
import { type RuleEffect, ruleEffects } from "./proposed-draft";

/** One rule that gives a call the wanted outcome. */
export interface RuleChoice {
  breadth: Breadth;
  title: string;
  changes: AppChange[];
  /** Whether the rule is about this other call too. */
  catches(call: JudgedCall): boolean;
}

export interface RuleChoices {
  call: JudgedCall;
  agent: Agent;
  /** From narrow to wide. */
  choices: RuleChoice[];
  /** The one to use when none is picked. Unset if that would allow a whole tool for the sake of one call. */
  usual?: RuleChoice;
  /** What the user should know before picking. */
  note?: string;
}

interface Situation {
  app: App;
  agent: Agent;
  call: JudgedCall;
  /** The hooks that need an exception. */
  loosened: StoppingHook[];
  /** Why the app's capabilities ask about the tool, when they must stop doing so. */
  policyReason?: string;
}

/** The rules that would block a call, ask about it or allow it. Throws a `SluiceError` that says why there is none. */
export function ruleChoices(app: App, tools: ToolDeclaration[], logged: LoggedCall, effect: RuleEffect): RuleChoices {
  const { refusal, by, tool: name } = logged.call;
  const call = judgedCallOf(logged, tools);
  if (!call) {
    const why = logged.call.params ? `The app has no tool ${quoted(name)}` : "Its arguments could not be read";
    throw conflict(`${why}, so the call is refused before any hook sees it.`);
  }
  const named = (id?: string | null) => actingAgents(app).find((agent) => agent.id === id);
  const agent = (named(logged.agentId) ?? named(entryAgentIdOf(app))) as Agent;
  const verdict = checkCapabilities({ app, agent, tool: call.tool, by });
  if (verdict.type === "refused") {
    throw conflict(
      `The app's capabilities refuse this tool before any hook sees the call. ${verdict.reason} Change that under Agents and tools in the editor.`,
    );
  }
  if (effect !== "block" && refusal?.refuser === "rule") {
    throw conflict(
      `The behaviour rule ${quoted(refusal.source ?? "")} refused this call, and a rule takes no exceptions. Change it under \`security.behavior\` in the editor.`,
    );
  }

  const stopping = hooksStopping(call, app, agent, refusal?.refuser === "hook" ? refusal.source : undefined);
  const loosened = stopping.filter(({ refuses }) => effect === "allow" || (effect === "ask" && refuses));
  const required = app.packs?.find((pack) => pack.required && loosened.some(({ hook }) => pack.hooks.includes(hook)));
  if (required) throw requiredPackError(required.name);
  const policyReason = effect === "allow" && verdict.type === "ask" ? verdict.reason : undefined;
  if (effect === "allow" && loosened.length === 0 && !policyReason) {
    throw conflict("No hook of the app refuses this call or asks about it now, so there is nothing to allow.");
  }
  // Fails now, not after the user has picked a breadth.
  if (policyReason) editsToGrant(app, call.tool);

  const situation = { app, agent, call, loosened, policyReason };
  const choices = breadthsOf(call).flatMap((breadth) => choiceOf(breadth, effect, situation) ?? []);
  if (choices.length === 0) throw conflict("No exception covers just this call. Change the hook in the editor.");
  const usual = usualOf(choices, loosened.length > 0 || effect === "allow", call);
  return { call, agent, choices, usual, note: noteOn(effect, stopping, situation) };
}

function choiceOf(breadth: Breadth, effect: RuleEffect, situation: Situation): RuleChoice | undefined {
  const { loosened, policyReason } = situation;
  const exceptions = loosened.flatMap((stopping) => {
    const found = exceptionFor(stopping, breadth);
    return found ? [{ hookId: stopping.hook.id, ...found }] : [];
  });
  const granting = policyReason ? grantWithin(breadth, situation) : [];
  if (exceptions.length < loosened.length || !granting) return undefined;

  const condition = readCondition(breadth.condition);
  const stillStopping = [...exceptions.map((each) => each.condition), ...granting.flatMap(conditionOfNewHook)];
  return {
    breadth,
    title: `${ruleEffects[effect].verb} ${breadth.label}`,
    changes: [
      ...exceptions.map(({ hookId, exception }): AppChange => ({ type: "add_exception", hookId, exception })),
      ...granting,
      ...(effect === "allow" ? [] : [guardOn(breadth, effect, situation)]),
    ],
    catches: (call) => firesOn(condition, call) && !stillStopping.some((each) => firesOn(each, call)),
  };
}

function conditionOfNewHook(change: AppChange) {
  return change.type === "add_hook" ? [readCondition(change.hook.condition as JsonObject)] : [];
}

function guardOn({ topic, label, condition }: Breadth, effect: "block" | "ask", situation: Situation): AppChange {
  const action =
    effect === "block"
      ? { type: "gate", reason: `This app blocks ${label}. Tell the user what you wanted to do, and let them decide.` }
      : { type: "ask", reason: `This app asks before ${label}.` };
  return newHook(`${effect} ${topic}`, condition, action, situation);
}

/** Capabilities know only whole tools. For less than that, the tool is granted and a hook asks about its other calls. */
function grantWithin(breadth: Breadth, situation: Situation): AppChange[] | undefined {
  const { app, call } = situation;
  const grant: AppChange = { type: "grant_tool", tool: call.tool };
  if (breadth.kind === "tool") return [grant];
  const when = onlyWithin(breadth, call);
  // A hook's own calls fire no hooks, so nobody would be asked about them any more.
  if (!when || !firesOn(readCondition(when), call) || hookCalling(app, call.tool)) return undefined;
  const condition = { type: "all_of", conditions: [toolIs(call.tool), { type: "not", condition: when }] };
  const asking = app.tools.capabilities?.approve.find((entry) => covers(entry, call.tool));
  const action = { type: "ask", reason: asking?.reason ?? `This app asks before other calls to ${call.tool.id}.` };
  return [grant, newHook(`ask ${call.tool.id}`, condition, action, situation)];
}

function newHook(
  name: string,
  condition: JsonObject,
  { type, reason }: { type: string; reason: string },
  { app, agent, call }: Situation,
): AppChange {
  const id = (name.toLowerCase().match(/[a-z0-9]+/g) ?? []).slice(0, 5).join("-");
  // The condition describes the call as it was asked for, so the hook goes before any that rewrites it.
  const hooks = hooksOf(app, agent).filter(({ on }) => on === "tool_start");
  const first = rewrittenBy(hooks, call) !== call && { priority: Math.min(...hooks.map((hook) => hook.priority)) - 1 };
  const action = { type, reason: escapeBraces(reason) };
  return { type: "add_hook", hook: { id, on: "tool_start", ...first, condition, action } };
}

/**
 * The default choice. A rule that allows more gets the narrowest breadth. Any other covers the call's subcommand, if it
 * has exactly one.
 */
function usualOf(choices: RuleChoice[], loosens: boolean, call: JudgedCall): RuleChoice | undefined {
  const [narrowest] = choices;
  if (loosens) return narrowest?.breadth.kind === "tool" && Object.keys(call.params).length > 0 ? undefined : narrowest;
  const meaning = meaningOf(call, call.state.facts);
  if (meaning.commands.length + meaning.sql.length === 0) {
    return choices.find(({ breadth }) => breadth.kind === "path" || breadth.kind === "tool");
  }
  const subcommand = choices.find(({ breadth }) => breadth.kind === "command" && breadth.hasSubcommand);
  return (mainCommandsOf(meaning).length === 1 && subcommand) || narrowest;
}

function noteOn(
  effect: RuleEffect,
  stopping: StoppingHook[],
  { loosened, policyReason }: Situation,
): string | undefined {
  const names = (hooks: StoppingHook[]) => hooks.map(({ hook }) => quoted(hook.id)).join(" and ");
  const already = stopping.filter(({ refuses }) => refuses === (effect === "block"));
  const notes = [
    loosened.length > 0 && `The draft adds an exception to ${names(loosened)}.`,
    policyReason &&
      "The app's capabilities ask about this whole tool. The draft grants it, and has a hook ask about any calls that you don't allow.",
    effect !== "allow" &&
      already.length > 0 &&
      `${names(already)} already ${effect === "block" ? "refuses" : "asks about"} this call.`,
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}

function conflict(message: string): SluiceError {
  return new SluiceError("conflict", message);
}
