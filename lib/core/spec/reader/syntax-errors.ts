import type { ErrorCode, YAMLError } from "yaml";
import { limits } from "@/lib/core/limits";

export const noBreakSpace = "This line has a no-break space, as text copied from a web page may. Use a plain space.";
export const tooDeep = `The file is nested more than ${limits.fileDepth} levels deep. Flatten it.`;
export const tooDense = `The file has more than ${limits.fileTokens.toLocaleString("en")} keys, values and punctuation marks. Shorten it.`;
export const secondDocument =
  "A file holds one YAML document. Remove this `---`, or move what follows it to a file of its own.";

const plainerMessages: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "YAML doesn't allow tabs for indentation. Use spaces.",
  BLOCK_AS_IMPLICIT_KEY: "Check the indentation here, and put quotes around a value that contains `: `.",
  MULTILINE_IMPLICIT_KEY: "This line isn't `key: value`. Check its indentation, and the space after its colon.",
};

/** Names the cause of a syntax error, which is often a character that can't be seen. */
export function explain(text: string, { code, message, pos: [start, end] }: YAMLError): string {
  const near = text.slice(text.lastIndexOf("\n", start) + 1, end + 1);
  if (/\r(?!\n)/.test(text))
    return "Lines here end with a carriage return alone. Save the file with LF or CRLF endings.";
  if (near.includes("\u00A0")) return noBreakSpace;
  if (near.startsWith("```")) return "This is a Markdown fence, not YAML. Remove the ``` lines around the file.";
  return plainerMessages[code] ?? `This isn't valid YAML. ${message}.`;
}
