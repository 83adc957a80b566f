import { limits } from "@/lib/core/limits";
import type { Findings } from "@/lib/core/spec/checks/findings";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { placeholdersIn } from "@/lib/core/template/parse";
import { isGroup, type PipelineStep, type StepKind, stepKindOf, stepSchemas } from "./step";
import { pathsInCondition } from "./step-condition";
import type { PlacedStep } from "./step-tree";

const neededKeys: Record<StepKind, (keyof PipelineStep)[]> = {
  tool: ["toolName"],
  template: ["template"],
  forEach: ["items", "steps"],
  parallel: ["steps"],
  approval: ["message"],
};

/** Checks a step's id, its keys and its place among the groups. `before` are the steps above it in the file. */
export function checkStructure(placed: PlacedStep, before: PlacedStep[], findings: Findings): void {
  const { step, at, key, groups, earlier } = placed;
  const { error } = findings;
  const visible = [...groups, ...earlier.map((each) => each.step)];
  if (visible.some(({ id }) => id === step.id) || before.some((other) => other.key === key)) {
    error([...at, "id"], "An earlier step has this id. Give each its own.");
  }
  checkKeys(placed, findings);
  checkCondition(placed, findings);
  if (isGroup(step) && groups.length >= limits.groupDepth) {
    error([...at, "type"], `Loops and parallel groups go ${limits.groupDepth} deep at most. Move this one out.`);
  }
  if (step.type === "forEach") checkItems(placed, findings);
  if (step.type === "forEach" && step.steps?.length === 0) error([...at, "steps"], "A loop needs a step. Add one.");
}

function checkKeys({ step, at }: PlacedStep, { error }: Findings): void {
  const kind = stepKindOf(step);
  const named = kind === "approval" ? "An approval step" : `A ${kind} step`;
  for (const key of neededKeys[kind].filter((each) => step[each] === undefined)) {
    const hint = step.steps && !step.type ? "For a group, set `type` to `forEach` or `parallel`." : "Add it.";
    error(at, `${named} needs ${quoted(key)}. ${hint}`);
  }
  const taken = ["type", ...Object.keys(stepSchemas[kind].shape), ...neededKeys[kind]];
  for (const key of Object.keys(step).filter((each) => !taken.includes(each))) {
    error([...at, key], `${named} takes no ${quoted(key)}. Remove it.`, { key: true });
  }
}

function checkCondition({ step, at }: PlacedStep, { error, attempt }: Findings): void {
  const condition = step.if;
  if (condition === undefined) return;
  const path = [...at, "if"];
  const dashed = /steps\.([\p{L}\p{N}_]+(?:-[\p{L}_][\p{L}\p{N}_]*)+)\./u.exec(condition)?.[1];
  if (/^\s*\{\{/.test(condition)) error(path, "`if` takes an expression without braces, as in `steps.read.count > 0`.");
  else if (dashed) error(path, `A dash subtracts here. Write the step as \`steps["${dashed}"]\`.`);
  else attempt(path, () => pathsInCondition(condition));
}

function checkItems({ step: { items }, at }: PlacedStep, { error }: Findings): void {
  const path = [...at, "items"];
  if (Array.isArray(items)) {
    if (items.length > limits.loopItems) error(path, `A loop takes ${limits.loopItems} items at most. Split the list.`);
  } else if (items !== undefined && (typeof items !== "string" || placeholdersIn(items).length === 0)) {
    error(path, "A loop needs a list, or a placeholder that gives one, such as `{{inputs.urls}}`.");
  }
}
