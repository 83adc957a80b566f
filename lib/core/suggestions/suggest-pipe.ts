import { draftApp } from "@/lib/core/drafting/draft-app";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import { asText, isObject, type JsonObject } from "@/lib/core/json";
import { firedIn, plan } from "@/lib/core/rules/plan";
import { allHooksOf } from "@/lib/core/spec/graph/placed-hooks";
import { oneOf, quoted } from "@/lib/core/spec/reader/nearest";
import { placeholdersIn } from "@/lib/core/template/parse";
import { counted } from "@/lib/core/text";
import { mainCommandOf } from "./call-kinds";
import { constantsOf, hasPlaceholder } from "./infer-map";
import type { PatternTrigger, PipeHabit } from "./pipe-habit";
import { type ScannedCall, testOfCall } from "./scanned-call";
import type { Finding, ScannedApp } from "./suggestion";
import { shareOf } from "./tally";
import { hookIdOf, leaveToHook } from "./wording";

/** The arguments that say where a call's effect goes. */
const targetParams = ["path", "url", "channel", "to", "table", "key"];

/**
 * Suggests a `tool_end` hook that takes the step. Undefined if the agent never skipped it, or a hook already takes it.
 */
export function suggestPipe(habit: PipeHabit, trigger: PatternTrigger, scanned: ScannedApp): Finding | undefined {
  const { source, destination, map } = habit;
  const { tally } = trigger;
  const { sample, count, total } = tally;
  if (!sample || isTakenByHook(habit, sample, scanned)) return undefined;

  const { target, does, did } = wordsFor(habit);
  const what = trigger.commands ? oneOf(trigger.commands) : quoted(source);
  const calls = `${trigger.success === undefined ? "" : trigger.success ? "successful " : "failed "}${what} call`;
  const hook = {
    id: hookIdOf(target || destination.id, "after", trigger.commands?.[0] ?? source),
    on: "tool_end",
    condition: conditionOf(habit, trigger),
    action: actionOf(habit),
  };
  // Writing a whole file twice does no harm. Any other step would be taken by both the agent and the hook.
  const isRepeatable = /^(workspace|filesystem)\.write$/.test(destination.id) && !map.append;
  const notice = {
    id: `tell-agent-${hook.id}`,
    on: "turn_start",
    action: { type: "inject_message", strategy: "system", content: leaveToHook(`${does} after each ${calls}`) },
  };
  const result = resultRead(sample, map);
  const remedy = `A hook would do it every time${isRepeatable ? "" : ", and the agent is told to leave it to the hook"}.`;
  return {
    kind: "skipped_step",
    subject: subjectOf(habit),
    title: `${does.charAt(0).toUpperCase()}${does.slice(1)} after every ${calls}`,
    evidence: {
      summary: `After ${shareOf(tally)} ${calls}s the agent ${did}. It missed ${counted(total - count, "call")}. ${remedy}`,
      ...{ count, total, calls: tally.calls },
    },
    draft: (file) =>
      draftApp(
        file,
        (isRepeatable ? [hook] : [hook, notice]).map((each) => ({ type: "add_hook", hook: each })),
        ({ app, ids: [id = ""] }) => [
          testOfCall(`The hook ${id} takes the step that the agent missed`, sample, app, {
            ...(Object.keys(result).length > 0 && { result }),
            expect: { fired: [id] },
          }),
        ],
      ),
  };
}

/** What a habit is about, whatever its map and its condition turn out to be. */
export function subjectOf(habit: PipeHabit): string[] {
  return [habit.source, habit.destination.id, wordsFor(habit).target];
}

/** Where the step's effect goes, and the step as an instruction and in the past tense. */
function wordsFor({ destination, map, step }: PipeHabit): { target: string; does: string; did: string } {
  const target = mainCommandOf(step.commands) || withGaps(targetOf(map));
  const shown = quoted(step.commands.length > 0 ? withGaps(asText(map.command ?? "")) : target);
  if (step.commands.length > 0) return { target, does: `run ${shown}`, did: `ran ${shown}` };
  if (destination.id.endsWith(".write") && target) {
    const [does, did] = map.append ? ["append to", "appended to"] : ["write", "wrote"];
    return { target, does: `${does} ${shown}`, did: `${did} ${shown} with ${quoted(destination.id)}` };
  }
  const call = `${quoted(destination.id)}${target && ` for ${shown}`}`;
  return { target, does: `call ${call}`, did: `called ${call}` };
}

function withGaps(template: string): string {
  return template.replace(/\{\{.*?\}\}/g, "…").replace(/\s+/g, " ");
}

function targetOf(params: JsonObject): string {
  return asText(targetParams.map((name) => params[name]).find((value) => typeof value === "string") ?? "");
}

function conditionOf({ source, stepPattern }: PipeHabit, { commands, success }: PatternTrigger): JsonObject {
  const failed = { type: "tool_failed" };
  const conditions: JsonObject[] = [
    commands ? { type: "command_matches", match: commands } : { type: "tool_name", match: source },
    ...(success === undefined ? [] : [success ? { type: "not", condition: failed } : failed]),
    ...(stepPattern ? [{ type: "not", condition: { type: "param_matches", ...stepPattern } }] : []),
  ];
  const [only, ...more] = conditions;
  return only && more.length === 0 ? only : { type: "all_of", conditions };
}

function actionOf({ destination, map }: PipeHabit): JsonObject {
  return destination.id === "shell.bash" && hasPlaceholder(map.command)
    ? { type: "shell", ...map }
    : { type: "pipe", to: destination.id, map, on_error: "log" };
}

/** The part of a call's result that a map reads, so that the test holds no more of it. */
function resultRead({ result }: ScannedCall, map: JsonObject): JsonObject {
  const paths = placeholdersIn(asText(map)).flatMap(({ terms }) =>
    terms.flatMap((term) => (term.type === "path" ? [term.path] : [])),
  );
  const keys = paths.flatMap(([, root, key]) => (root === "result" ? [key] : []));
  const { data = null, success = true, error = null } = result ?? {};
  const isWhole = keys.includes("data") || !isObject(data);
  const read = isWhole ? data : Object.fromEntries(Object.entries(data).filter(([key]) => keys.includes(key)));
  return { ...(!success && { success, error }), ...(keys.length > 0 && { data: read }) };
}

/** Whether a hook already takes the step. One that is off or in watch mode counts too, since someone chose that. */
function isTakenByHook({ destination, map, step }: PipeHabit, call: ScannedCall, { app }: ScannedApp): boolean {
  const hooks = allHooksOf(app);
  const enforced = hooks.map((hook) => ({ ...hook, enabled: true, mode: "enforce" as const }));
  const marks = step.commands.length > 0 ? mainCommandOf(step.commands).split(" ") : constantsOf(targetOf(map));
  return firedIn(plan(enforced, { event: "tool_end", call }, call.state))
    .flatMap((fired) => stepsWithIds("", fired))
    .some(({ step: made }) => {
      if (made.type !== "call" || made.tool !== destination.id) return false;
      const target = asText(made.params.command ?? targetOf(made.params));
      return made.late !== undefined || marks.every((mark) => target.includes(mark));
    });
}
