import { LRUCache } from "lru-cache";
import { paramAt } from "@/lib/core/catalog/params";
import type { ToolDeclaration, ToolResult } from "@/lib/core/catalog/tool";
import { sampleOf } from "@/lib/core/drafting/call-sample";
import { type JudgedCall, judgedCallOf } from "@/lib/core/drafting/judged-call";
import { type Json, type JsonObject, jsonText, mapStrings } from "@/lib/core/json";
import { meaningOf } from "@/lib/core/meaning/meaning-of";
import { Redactor } from "@/lib/core/secrets/redactor";
import type { Occurrence, RecordedCall } from "@/lib/core/simulation/backtest/recording";
import { dryRun } from "@/lib/core/simulation/dry-run";
import { escapeBraces, testOf } from "@/lib/core/simulation/run-test";
import type { App } from "@/lib/core/spec/app";
import { excerpt } from "@/lib/core/text";
import { commandNamesOf, onlyReads } from "./call-kinds";
import type { EvidenceCall } from "./suggestion";

type CallOccurrence = Extract<Occurrence, { call: RecordedCall }>;

/** A recorded call, in the form that the detectors and the planner read. */
export interface ScannedCall extends JudgedCall {
  logged: CallOccurrence;
  /** Unset for a call that is not known to have run. */
  result?: ToolResult;
  /** The commands that it runs, each as a pattern such as `git commit`. Empty for a call that runs none. */
  commands: string[];
  isReadOnly: boolean;
  /** Set on the last call before the agent's answer. */
  endsTurn?: boolean;
  /** The rest of its turn is unknown, so a step that doesn't follow it is not counted as skipped. */
  isCutShort?: boolean;
}

/** Suggestions are redacted even in an app that has redaction off. */
export const redactor = new Redactor();
const longText = 2000;
/** Agents repeat their commands, and parsing one is the costliest part of reading a call. */
const knownCommands = new LRUCache<string, string[]>({
  max: 5000,
  maxSize: 2 * 1024 * 1024,
  sizeCalculation: (_, command) => command.length + 1,
});

/**
 * Prepares a recorded call for the detectors. Undefined if the app no longer has its tool, or its arguments are
 * unreadable.
 */
export function scannedCallOf(logged: CallOccurrence, tools: ToolDeclaration[]): ScannedCall | undefined {
  const call = judgedCallOf(logged, tools);
  if (!call) return undefined;
  const { tool, params, state } = call;
  const { command } = params;
  let commands: string[] = [];
  if (typeof command === "string") {
    commands = knownCommands.get(command) ?? commandNamesOf(meaningOf(call, state.facts));
    knownCommands.set(command, commands);
  }
  const result = logged.call.result?.metadata.unreported ? undefined : logged.call.result;
  return { tool, params, state, logged, result, commands, isReadOnly: onlyReads(tool, params, commands) };
}

/** A call as a suggestion lists it, with its text redacted and shortened. */
export function evidenceOf({ logged, tool, params }: ScannedCall, outcome: EvidenceCall["outcome"]): EvidenceCall {
  const subject = ["command", "path", "url"]
    .map((name) => paramAt(tool, params, [name]))
    .find((value) => typeof value === "string");
  const text = excerpt(redactor.redact(excerpt(subject ?? jsonText(redactor.redact(params)), longText)), 160);
  const { sessionId, call, facts } = logged;
  const at = new Date(facts.now).toISOString();
  return { streamId: sessionId, seq: call.entrySeq ?? call.seq, at, tool: tool.id, text, outcome };
}

/** A test about a recorded call, as a file has it. `rest` gives what it expects, and anything else that it needs. */
export function testOfCall(name: string, call: ScannedCall, app: App, rest: JsonObject): Json {
  const { tools } = call.state;
  const sample = sampleOf(call.logged, call, [app], tools);
  const { expect: _, ...test } = testOf(name, app, sample, dryRun(app, tools, sample)) as JsonObject;
  const added = mapStrings(redactor.redact(rest), (text) => escapeBraces(excerpt(text, longText))) as JsonObject;
  return { ...redactor.redact(test), ...added };
}

/** The call with less text in its arguments, which makes the shorter test. */
export function shorterOf(a: ScannedCall | undefined, b: ScannedCall): ScannedCall {
  return a && jsonText(a.params).length <= jsonText(b.params).length ? a : b;
}
