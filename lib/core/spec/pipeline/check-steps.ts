import { sendInstructions } from "@/lib/core/catalog/agent-tools";
import { splitMcpId } from "@/lib/core/catalog/mcp-servers";
import { everyTool } from "@/lib/core/catalog/modules";
import { canonicalParams, fitParams } from "@/lib/core/catalog/params";
import { stepTools, toolsThatStartRuns } from "@/lib/core/catalog/pipelines";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { type JsonObject, type Path, valueAt } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { checkSqlText } from "@/lib/core/spec/checks/database";
import { checkParams } from "@/lib/core/spec/checks/destinations";
import type { Findings } from "@/lib/core/spec/checks/findings";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import { renderArgs } from "@/lib/core/template/render-step";
import { checkPlaceholders } from "./check-placeholders";
import { checkStructure } from "./check-structure";
import type { Pipeline } from "./pipeline";
import { pathsReadBy } from "./references";
import { type PipelineStep, stepKindOf } from "./step";
import { outputSchemaOf } from "./step-outputs";
import { type PlacedStep, placedSteps } from "./step-tree";

/**
 * The tools that steps may call. If the pipeline names an app but `appTools` is unknown, every built-in tool is
 * included.
 */
export function toolsForSteps(appId: string | undefined, appTools: ToolDeclaration[] | undefined): ToolDeclaration[] {
  return [...stepTools, ...(appTools ?? (appId === undefined ? [] : everyTool))];
}

export function checkSteps(pipeline: Pipeline, appTools: ToolDeclaration[] | undefined, findings: Findings) {
  const { appId, inputs } = pipeline;
  const all = placedSteps(pipeline);
  const oneTooMany = all[limits.pipelineSteps];
  if (oneTooMany) {
    const message = `A pipeline has ${limits.pipelineSteps} steps at most, and this one has ${all.length}. Split it.`;
    return findings.error(oneTooMany.at, message);
  }
  const areToolsUnknown = appId !== undefined && !appTools;
  const tools = toolsForSteps(appId, appTools);
  const outputOf = (step: PipelineStep) => outputSchemaOf(step, ({ toolName = "" }) => findTool(tools, toolName));

  for (const [index, placed] of all.entries()) {
    const { step, at } = placed;
    checkStructure(placed, all.slice(0, index), findings);
    checkPlaceholders(placed, { inputs, all, outputOf }, findings);
    const isUnchecked = stepKindOf(step) !== "tool" || (areToolsUnknown && splitMcpId(step.toolName ?? ""));
    const tool = isUnchecked ? undefined : toolOf(step, [...at, "toolName"], tools, findings);
    if (tool) checkArgs(placed, tool, sampleValues(placed, pipeline), findings);
  }
}

function toolOf({ toolName }: PipelineStep, at: Path, tools: ToolDeclaration[], { error }: Findings) {
  if (toolName === undefined) return undefined;
  if (findTool(toolsThatStartRuns, toolName)) return void error(at, "Pipelines don't nest. Put those steps here.");
  const tool = findTool(tools, toolName);
  if (tool) return tool;
  const names = tools.filter((each) => !toolsThatStartRuns.includes(each)).map(({ id, shortName }) => shortName ?? id);
  const hint = findTool(everyTool, toolName)
    ? "It needs an app that has its module, which `appId` names."
    : advice(
        toolName,
        [...new Set(names)],
        tools.map(({ id }) => id),
      );
  return void error(at, `Unknown tool ${quoted(toolName)}. ${hint}`);
}

/**
 * Dummy values for the roots that this step can read, so that a command's quoting is checked as it would be in a run.
 */
function sampleValues({ groups, isOnFailure }: PlacedStep, { inputs }: Pipeline): JsonObject {
  const isInLoop = groups.some(({ type }) => type === "forEach");
  return { ...(inputs && { inputs: {} }), ...(isInLoop && { item: "", index: 0 }), ...(isOnFailure && { error: {} }) };
}

function checkArgs({ step, at }: PlacedStep, tool: ToolDeclaration, values: JsonObject, findings: Findings): void {
  const { args = {} } = step;
  const path = [...at, "args"];
  // A hook with such a mistake only warns, but here the run would fail or ignore the argument every time.
  checkParams(tool, { args }, at, { ...findings, warn: findings.error });
  checkSqlText(tool, args, path, findings);
  findings.attempt(path, () => renderArgs(tool, args, new Map(), values));
  if (tool.id === sendInstructions.id && args.outputSchema !== undefined && args.wait === false) {
    findings.error([...path, "wait"], "`outputSchema` needs the reply. Remove `wait: false`.");
  }

  // An argument with a placeholder can't be validated until the step runs.
  const filledLater = pathsReadBy(step).map((reading) => reading.path[1]);
  const known: JsonObject = fitParams(tool, without(args, filledLater));
  const unknown = Object.keys(canonicalParams(tool, args)).filter((key) => !Object.hasOwn(known, key));
  for (const issue of tool.input.safeParse(known).error?.issues ?? []) {
    const where = issue.path as Path;
    const isFinal = where.length > 0 ? valueAt(known, where.slice(0, 1)) !== undefined : unknown.length === 0;
    if (isFinal) findings.error([...path, ...where], `Fix ${quoted(where.join(".") || "args")}. ${issue.message}.`);
  }
}

function without(object: JsonObject, keys: unknown[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}
