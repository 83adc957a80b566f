import ReactMarkdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { type AuditRow, streamIds } from "@/lib/core/audit/entry";
import { isRunId } from "@/lib/core/ids";

/** What an entry was about. Markdown is stripped from a reply. Other text, such as a command, is unchanged. */
export function EntryText({ row }: { row: AuditRow }) {
  const text = row.text?.replace(streamIds, (id) => mentionOf(id, row)) ?? "";
  if (row.kind !== "turn") return text;
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} allowedElements={[]} unwrapDisallowed>
      {text.endsWith("…") ? withoutOpenMarks(text) : text}
    </ReactMarkdown>
  );
}

/** The name of the chat or run that an entry belongs to. A change belongs to neither. */
export function streamNameOf({ streamId, names }: AuditRow): string | undefined {
  const name = names?.[streamId];
  return name === "" ? "Untitled chat" : name;
}

function mentionOf(id: string, { kind, names }: AuditRow): string {
  const name = names?.[id];
  if (name !== undefined) return name || "Untitled chat";
  // A chat's name is erased with it.
  if (kind === "change") return isRunId(id) ? "a run" : "a chat";
  return id;
}

/** A reply that was cut short may end inside bold text, code or a link, whose opening mark Markdown would leave in. */
function withoutOpenMarks(text: string): string {
  return text.replace(/\[([^[\]]*)(?:\]\([^)]*)?…$/, "$1…").replace(/\*\*|~~|(?<!`)`(?!`)/g, "");
}
