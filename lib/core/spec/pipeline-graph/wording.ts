import cronstrue from "cronstrue";
import { canonicalParams } from "@/lib/core/catalog/params";
import { purposeOf } from "@/lib/core/catalog/tool";
import type { Diagnostic } from "@/lib/core/errors";
import { asText } from "@/lib/core/json";
import type { PipelineStep, Timing } from "@/lib/core/spec/pipeline/pipeline";
import { stepKindOf } from "@/lib/core/spec/pipeline/step";
import { parseTemplate } from "@/lib/core/template/parse";
import { counted, excerpt } from "@/lib/core/text";
import { toolOfStep } from "./read-unchecked";

export const secondsIn = { day: 86_400, hour: 3600, minute: 60, second: 1 };
export type Unit = keyof typeof secondsIn;

/** The largest unit that divides the duration evenly. */
export function unitOf(seconds: number): Unit {
  return (Object.keys(secondsIn) as Unit[]).find((unit) => seconds % secondsIn[unit] === 0) ?? "second";
}

/** A duration in its largest whole unit, such as "2 hours". */
export function spanInWords(seconds: number): string {
  const unit = unitOf(seconds);
  return counted(seconds / secondsIn[unit], unit);
}

export function cronInWords(cron: string): string {
  try {
    const words = cronstrue.toString(cron, { use24HourTimeFormat: true });
    return words.replace(/^At ([\d:]+)$/, "Every day at $1");
  } catch {
    // `cronstrue` can't describe every valid cron line, so show the line itself. `checkCron` reports invalid ones.
    return cron;
  }
}

/** Describes a schedule, such as "Every 2 hours". */
export function timingInWords({ delaySeconds, runAt, recurrence, timezone }: Timing): string {
  if (recurrence?.cron) return `${cronInWords(recurrence.cron)} (${recurrence.timezone ?? timezone ?? "UTC"})`;
  if (recurrence?.everySeconds) return `Every ${spanInWords(recurrence.everySeconds).replace(/^1 /, "")}`;
  if (runAt) return "Once, at a set time";
  if (delaySeconds === undefined) return "No schedule";
  return delaySeconds > 0 ? `Once, after ${spanInWords(delaySeconds)}` : "Once, straight away";
}

/** A one-line summary of a step. Each placeholder is shortened to the field that it reads. */
export function stepInWords(step: PipelineStep): string {
  switch (stepKindOf(step)) {
    case "template":
      return shortened(step.template ?? "") || "Empty";
    case "approval":
      return shortened(step.message ?? "") || "No message yet";
    case "parallel":
      return "These run at the same time";
    case "forEach":
      if (Array.isArray(step.items)) return `For each of ${counted(step.items.length, "item")}`;
      return step.items ? `For each item of ${shortened(asText(step.items))}` : "No list yet";
    case "tool":
      return callInWords(step);
  }
}

function callInWords(step: PipelineStep): string {
  const { agentId, channel, ...rest } = canonicalParams(toolOfStep(step), step.args ?? {});
  const whom = agentId ?? channel;
  const what = Object.values(rest).find((value) => typeof value === "string");
  const words = [whom, what].flatMap((value) => (value ? shortened(asText(value)) : []));
  return words.join(": ") || purposeOf(toolOfStep(step)).replaceAll("`", "");
}

function shortened(template: string): string {
  return parseTemplate(excerpt(template, 400))
    .map((part) => (typeof part === "string" ? part : `‹${part.source.slice(2, -2).trim().replaceAll("steps.", "")}›`))
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}

/** Removes the `Step ID:` and `pipelines.` prefixes from a message, for showing it on the step itself. */
export function withoutStepPrefix(diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, message: diagnostic.message.replace(/^Step \S+: /, "").replace(/^`pipelines\./, "`") };
}
