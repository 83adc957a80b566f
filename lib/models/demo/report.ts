import type { ModelMessage } from "@/lib/core/events/model";
import { asText, type Json, parseObject, valueAt } from "@/lib/core/json";
import { excerpt } from "@/lib/core/text";

const shownBytes = 1500;

/** Says in Markdown how a call went. Hooks may have added lines after its result, or it may have been cut. */
export function reportResult(tool: string, { text, failed, refused }: Extract<ModelMessage, { role: "tool" }>): string {
  const [firstLine = "", ...added] = text.split("\n");
  const result = parseObject(firstLine);
  const headline = `\`${tool}\` ${refused ? "was refused" : failed ? "failed" : "succeeded"}.`;
  if (!result) return `${headline}\n\n${fenced(text)}`;

  const shown = [result.error, gistOf(result.data), added.join("\n")].map((part) => asText(part ?? "").trim());
  return [headline, ...shown.filter(Boolean).map(fenced)].join("\n\n");
}

function gistOf(data: Json | undefined): Json | undefined {
  const texts = ["stdout", "stderr", "content"].map((key) => valueAt(data, [key])).filter((v) => typeof v === "string");
  return texts.length > 0 ? texts.join("") : data;
}

/** A code block that nothing inside it can close. */
export function fenced(text: string): string {
  const shown = excerpt(text, shownBytes);
  const longestRun = Math.max(2, ...(shown.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  return `${fence}\n${shown}\n${fence}`;
}
