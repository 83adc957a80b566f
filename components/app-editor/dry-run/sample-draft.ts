import { stringify } from "yaml";
import { z } from "zod";
import type { RecordedCall } from "@/app/api/responses";
import type { AppEditorState } from "@/components/app-editor/app-store";
import { outsideToolsOf } from "@/components/app-editor/outside-tools";
import { matchedTools, sourcesOf } from "@/lib/core/catalog/source-fields";
import type { ToolDeclaration, ToolResult } from "@/lib/core/catalog/tool";
import type { JsonObject } from "@/lib/core/json";
import { givenOfFacts } from "@/lib/core/simulation/sample-facts";
import { packHooksOf, placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import { type Sample, sampleSchema } from "@/lib/core/spec/hook-tests";
import { hookEvents } from "@/lib/core/spec/hooks/events";
import { parseSource } from "@/lib/core/spec/reader/parse-source";
import { jsonOf } from "@/lib/core/spec/reader/tree";

const parts = ["params", "result", "given"] as const;
export type Part = (typeof parts)[number];

/** A sample while it is being typed: its maps are still YAML. */
export type SampleDraft = Omit<Sample, Part> &
  Record<Part, string> & {
    /** The result of the recorded call that the sample came from. A test stores only the parts that a hook needs. */
    recorded?: ToolResult;
  };

export function draftOf(sample: z.input<typeof sampleSchema>): SampleDraft {
  const { tool, on, caller, agent, params, result, given } = sampleSchema.parse(sample);
  const print = (value: unknown) => stringify(value, { lineWidth: 0 }).replace(/^\{\}\n$/, "");
  // `cwd` and `branch` are listed first, since they are changed most often when trying a guard.
  const { cwd, branch, ...otherGiven } = given;
  const { success, data, error, metadata } = result;
  const shown = {
    success,
    data,
    ...(error !== null && { error }),
    ...(Object.keys(metadata).length > 0 && { metadata }),
  };
  return {
    tool,
    on,
    caller,
    agent,
    params: print(params),
    result: print(shown),
    given: print({ cwd, branch, ...otherGiven }),
  };
}

/** Copies only the keys that a sample has, since its schema rejects the other keys of a recorded call. */
export function draftOfCall({ tool, params, result, runByClient, facts }: RecordedCall): SampleDraft {
  const given = facts?.cwd ? givenOfFacts(facts) : undefined;
  return {
    ...draftOf({ tool, params, result, given, caller: runByClient ? "outside_agent" : undefined }),
    recorded: result,
  };
}

/** A recorded result that hasn't been edited is replaced by an example, since other arguments would not produce it. */
export function withArguments(draft: SampleDraft, params: string, tool: ToolDeclaration | undefined): SampleDraft {
  const { recorded, result } = draft;
  if (!recorded || result !== draftOf({ result: recorded }).result) return { ...draft, params };
  return { ...draft, params, result: (tool ? exampleCall(tool) : draftOf({})).result };
}

export type SampleReading = { type: "read"; sample: Sample } | { type: "mistyped"; part: Part; message: string };

/** Parses the YAML in the sample's form, or says which part has a mistake. */
export function readSample(draft: SampleDraft): SampleReading {
  const { tool, on, caller, agent } = draft;
  const values: JsonObject = {};
  for (const part of parts) {
    const source = parseSource(draft[part]);
    if (source.type === "malformed") return { type: "mistyped", part, message: source.problems[0]?.message ?? "" };
    values[part] = jsonOf(source.tree) ?? {};
    const [issue] = z.safeParse(sampleSchema.shape[part], values[part]).error?.issues ?? [];
    if (!issue) continue;
    const isNoMap = issue.path.length === 0 && issue.code === "invalid_type";
    const message = isNoMap ? "Write one `name: value` on each line." : [...issue.path, issue.message].join(": ");
    return { type: "mistyped", part, message };
  }
  return { type: "read", sample: sampleSchema.parse({ tool, on, caller, agent, ...values }) };
}

/** An example call to the tool, for the user to edit. */
export function exampleCall(tool: ToolDeclaration): SampleDraft {
  const { call } = sourcesOf({ on: "tool_end", condition: { type: "always" } }, [tool]).moment;
  return draftOf({ tool: tool.id, params: call?.params, result: call?.result });
}

/** A sample that the app's hooks apply to: its latest call, or else one that its first hook would match. */
export function firstSample({ app, tools, recordedCalls: [latest] }: AppEditorState): SampleDraft {
  if (latest) return draftOfCall(latest);
  const hook = placedHooks(app)[0]?.hook ?? packHooksOf(app)[0];
  if (hook && !hookEvents[hook.on].tool) return draftOf({ on: hook.on });
  const [tool] = hook ? [...matchedTools(hook.condition, tools), ...tools] : tools;
  if (tool) return exampleCall(tool);
  const outside = outsideToolsOf({ app, recordedCalls: [] });
  const [onTool] = hook ? [...matchedTools(hook.condition, outside), ...outside] : [];
  return onTool ? { ...exampleCall(onTool), caller: "outside_agent" } : draftOf({ on: "turn_start" });
}
