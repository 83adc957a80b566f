import { stringify } from "yaml";
import { builtInRules } from "@/lib/core/rules/behavior/built-in-rules";
import { noProfile, profiles } from "@/lib/core/rules/behavior/profiles";
import { behaviorSchema, ruleConditionSchema } from "@/lib/core/spec/behavior";
import { builtInTracking } from "@/lib/core/spec/behavior-state";
import { describeFields } from "@/lib/core/spec/describe";
import { code, fieldTable, page, type SeeAlso, table } from "./markdown";

const elsewhere: SeeAlso = (path) =>
  path === "rule_definitions[].condition" ? "See [Rule conditions](#rule-conditions)." : undefined;

function yaml(value: unknown): string {
  return `\`\`\`yaml\n${stringify(value, { aliasDuplicateObjects: false, lineWidth: 110 })}\`\`\``;
}

export function behaviourPage(): string {
  const rules = Object.entries(builtInRules(noProfile.thresholds)).map(([id, rule]) => ({ id, ...rule }));
  const columns = Object.values(profiles);
  const switches = rules.map(({ id, action }) => [
    `${code(id)} (${action}s)`,
    ...columns.map((profile) => (profile.rules.some((each) => each === id) ? "on" : "")),
  ]);
  const thresholds = [
    [code("max_blind_reads"), ...columns.map(({ thresholds }) => `${thresholds.blindReads}`)],
    [code("changes_before_test_reminder"), ...columns.map(({ thresholds }) => `${thresholds.untestedChanges}`)],
    [`${code("max_sequential_same_tool")} (calls)`, ...columns.map(({ thresholds }) => `${thresholds.sameTool}`)],
  ];
  return page("Behaviour rules", [
    "The keys of `security.behavior`. [Behaviour](../behaviour.md) shows how to use them.",
    fieldTable(describeFields(behaviorSchema), { elsewhere }),
    "## Rule conditions",
    fieldTable(describeFields(ruleConditionSchema)),
    "## Profiles",
    table(["Rule", ...Object.keys(profiles).map(code)], [...switches, ...thresholds]),
    "## Built-in rules",
    "With the thresholds that hold when there is no profile. To change one, copy it into `rule_definitions`.",
    yaml(rules),
    "## Built-in state",
    yaml(builtInTracking),
  ]);
}
