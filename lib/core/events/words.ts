import type { JsonObject } from "@/lib/core/json";
import { approversInWords } from "@/lib/core/spec/approvers";
import { excerpt } from "@/lib/core/text";
import type { PlannedStep } from "./planned-action";
import type { Refuser } from "./types";

/** The one argument that best says what a call is about. */
export function subjectOf(params: JsonObject = {}): string {
  const candidates = [
    params.command,
    params.path,
    params.url,
    params.query,
    params.key,
    params.message,
    ...Object.values(params),
  ];
  return excerpt(candidates.find((value) => typeof value === "string") ?? "", 200);
}

/** How pages describe each cause of a refusal. */
export const refusalLabels: Record<Refuser, string> = {
  gate1_module: "Refused at gate 1, as not granted",
  gate1_hidden: "Refused at gate 1, as hidden",
  gate2_risk: "Refused at gate 2, for its risk",
  gate4_policy: "Refused at gate 4, by policy",
  gate6_rate_limit: "Refused at gate 6, by a rate limit",
  unknown_tool: "No such tool",
  invalid_arguments: "Invalid arguments",
  hook: "Refused by the hook",
  rule: "Refused by the rule",
  approval: "Not approved",
  cancelled: "Stopped before it ran",
};

/** A refusal's reason, without what `refusalLabels` and its source already tell a reader. */
export function bareReason(reason: string): string {
  return reason.replace(/^Refused at gate\w+: /, "").replace(/^\[BEHAVIOR BLOCKED\] |\nRule: .*$/gm, "");
}

/** How a `gate` that refuses is described. Audit entries store this, and the Audit page recognises them by it. */
export const blockedIt = "blocked it";

/** What a hook's step does, in a few words. */
export function describeStep(step: PlannedStep): string {
  switch (step.type) {
    case "call":
      return `${step.runOn ? "on the agent's machine:" : step.tool} ${subjectOf(step.params)}`.trim();
    case "gate":
      return step.allow ? "allowed it" : blockedIt;
    case "ask":
      return step.approvers ? `asked ${approversInWords(step.approvers)} for approval` : "asked for approval";
    case "rewrite_params":
      return `rewrote ${[...Object.keys(step.set), ...step.remove].join(", ") || "the arguments"}`;
    case "rewrite_result":
      return step.redactions > 0
        ? `redacted ${step.redactions} ${step.redactions === 1 ? "match" : "matches"}`
        : "transformed the result";
    case "inject":
      return "injected a message";
    case "compact":
      return "asked for compaction";
    case "run_pipeline":
      return `started the pipeline ${excerpt(step.name)}`;
    case "notify":
      return `notified: ${excerpt(step.title)}`;
    case "log":
      return `logged: ${excerpt(step.message)}`;
    case "broken":
      return "could not be rendered";
  }
}
