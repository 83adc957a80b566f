import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { asText, type JsonObject, jsonText } from "@/lib/core/json";
import { paramRolesOf } from "@/lib/core/meaning/meaning-of";
import { isCheck, runsCode } from "./call-kinds";
import { type Field, fieldsOf, hasPlaceholder, inferMaps } from "./infer-map";
import { canBePiped, maxDistance, PipeHabit, paramsOfStep } from "./pipe-habit";
import { redactor, type ScannedCall } from "./scanned-call";

interface Proposal {
  source: ScannedCall;
  step: ScannedCall;
  destination: ToolDeclaration;
  map: JsonObject;
  votes: number;
}

const fewestVotes = 3;
const mostProposals = 50_000;
/** The limit applies separately to maps with placeholders and to maps without. */
const mostHabits = 60;

/**
 * Finds the pipes that could have made several of the calls in these sessions, most frequent first. They are not yet
 * counted.
 */
export function* findPipes(sessions: ScannedCall[][], tools: ToolDeclaration[]): Generator<void, PipeHabit[]> {
  const fields = yield* varyingFields(sessions.flat());
  const proposals = new Map<string, Proposal>();
  for (const calls of sessions) {
    for (const [index, step] of calls.entries()) {
      const destination = isStep(step) && findTool(tools, step.tool.id);
      if (!destination) continue;
      const earlier = calls.slice(Math.max(0, index - maxDistance.withValues), index);
      const previous = earlier.slice(-maxDistance.constant).findLast((call) => !call.isReadOnly);
      const params = paramsOfStep(step);
      const proposed = new Map<string, Proposal>();
      for (const source of earlier) {
        for (const map of inferMaps(fields.get(source) ?? [], params)) {
          if (source !== previous && !hasPlaceholder(map)) continue;
          const key = jsonText([source.tool.id, destination.id, Object.entries(map).sort()]);
          proposed.set(key, proposals.get(key) ?? { source, step, destination, map, votes: 0 });
        }
      }
      for (const [key, proposal] of proposed) {
        proposal.votes += 1;
        if (proposals.size < mostProposals) proposals.set(key, proposal);
      }
      yield;
    }
  }
  const habits = [...proposals.values()]
    .filter((proposal) => proposal.votes >= fewestVotes && isSafe(proposal))
    .sort((a, b) => b.votes - a.votes)
    .map(({ source, destination, map, step }) => new PipeHabit(source.tool.id, destination, map, step))
    .filter(({ source, destination, stepPattern }) => source !== destination.id || stepPattern);
  return [false, true].flatMap((kind) => habits.filter(({ isConstant }) => isConstant === kind).slice(0, mostHabits));
}

/**
 * Whether a pipe could make this call for the agent. The model never sees a pipe's result, which rules out checks, and
 * scripts that it runs for their output.
 */
function isStep(call: ScannedCall): boolean {
  const isForResult = call.commands.some((command) => isCheck({ command }) || runsCode(command));
  return canBePiped(call) && !isForResult && !isCheck({ tool: call.tool.id });
}

/** Each call's fields, longest first, without those that have the same value in every call to the tool. */
function* varyingFields(calls: ScannedCall[]): Generator<void, Map<ScannedCall, Field[]>> {
  const fields = new Map<ScannedCall, Field[]>();
  const firstSeen = new Map<string, string>();
  const varying = new Set<string>();
  for (const call of calls) {
    const own = fieldsOf(call).sort((a, b) => b.text.length - a.text.length);
    fields.set(call, own);
    for (const { path, text } of own) {
      const key = `${call.tool.id} ${path}`;
      if (!firstSeen.has(key)) firstSeen.set(key, text);
      else if (firstSeen.get(key) !== text) varying.add(key);
    }
    yield;
  }
  for (const [call, own] of fields) {
    fields.set(
      call,
      own.filter(({ path }) => varying.has(`${call.tool.id} ${path}`)),
    );
    yield;
  }
  return fields;
}

/** Whether the pipe would hold no secret, run no recorded value as code, and leave alone the file that was just read. */
function isSafe({ source, destination, map }: Proposal): boolean {
  if (redactor.redact(map) !== map || jsonText(map).includes("[REDACTED")) return false;
  if (
    source.isReadOnly &&
    map.path === "{{tool.params.path}}" &&
    splitToolId(source.tool.id).module === splitToolId(destination.id).module
  )
    return false;
  return Object.entries(paramRolesOf({ tool: destination, params: map })).every(([param, role]) => {
    if (!hasPlaceholder(map[param]) || !["command", "sql", "patch"].includes(role)) return true;
    // A `shell` action quotes each value, but the program must be a fixed one.
    const isQuoted = destination.id === "shell.bash" && param === "command";
    return isQuoted && !/(^|[;&|(\n])\s*["']?\S*\{\{/.test(asText(map[param] ?? ""));
  });
}
