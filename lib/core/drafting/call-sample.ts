import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { type JsonObject, jsonText, mapStrings, type Path } from "@/lib/core/json";
import { paramRolesOf } from "@/lib/core/meaning/meaning-of";
import { defaultCaller, dryRun, hooksIn } from "@/lib/core/simulation/dry-run";
import { givenOfFacts } from "@/lib/core/simulation/sample-facts";
import { type App, entryAgentIdOf } from "@/lib/core/spec/app";
import { givenSchema, type Sample, type SampleCaller, sampleSchema } from "@/lib/core/spec/hook-tests";
import { excerpt } from "@/lib/core/text";
import type { JudgedCall, LoggedCall } from "./judged-call";

const longText = 80;
const patchHeader = /^(\*\*\* |--- |\+\+\+ |diff |rename )/;

/**
 * A sample that stands for a logged call in a test. Facts about the chat and the machine are left out, and long texts
 * are cut, wherever each of `apps` decides the same without them.
 */
export function sampleOf(logged: LoggedCall, call: JudgedCall, apps: App[], tools: ToolDeclaration[]): Sample {
  const { counts, recentMessages, facts = {}, user } = logged.facts;
  const given = {
    ...{ message: recentMessages.join("\n"), turn: Math.max(counts.turn, 1), user },
    ...{ tool_calls: counts.tools, messages: counts.messages, pressure: Math.min(counts.tokens / counts.window, 1) },
    ...givenOfFacts(facts),
  };
  const [app] = apps as [App];
  const caller = callerOf(logged);
  const agent = app.agents.find(({ id }) => id === logged.agentId && id !== entryAgentIdOf(app))?.id;
  const tool = call.tool.id;
  const whole = sampleSchema.parse({
    ...{ tool, params: call.params, given, agent },
    caller: caller === defaultCaller(tool, app, tools) ? undefined : caller,
  });

  const resultOf = (sample: Sample) =>
    jsonText(
      apps.map((each) => {
        const run = dryRun(each, tools, sample);
        return [run.outcome.type, ...hooksIn(run).map(({ type }) => type)];
      }),
    );
  const result = resultOf(whole);
  const usual = givenSchema.parse({});
  const simplifications: ((sample: Sample) => Sample)[] = [
    (sample) => ({ ...sample, params: shortened(call) }),
    ...(Object.keys(given) as (keyof typeof given)[]).map((key) => (sample: Sample) => ({
      ...sample,
      given: { ...sample.given, [key]: usual[key] },
    })),
  ];
  return simplifications.reduce((sample, simplify) => {
    const simpler = simplify(sample);
    return resultOf(simpler) === result ? simpler : sample;
  }, whole);
}

function callerOf({ call, facts }: LoggedCall): SampleCaller {
  if (call.declared) return "outside_agent";
  if (call.by.type === "step") return "pipeline_step";
  return facts.client === "mcp" ? "mcp_client" : "agent";
}

/** The arguments with long contents cut short, and a patch reduced to the lines that name its files. */
function shortened(call: JudgedCall): JsonObject {
  const roles = paramRolesOf(call);
  const shorten = (text: string, [name = ""]: Path) => {
    if (roles[name] !== "patch") return roles[name] ? text : excerpt(text, longText);
    return text
      .split("\n")
      .filter((line) => patchHeader.test(line))
      .join("\n");
  };
  return mapStrings(call.params, shorten) as JsonObject;
}
