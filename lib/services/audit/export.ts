import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import type { AuditRow } from "@/lib/core/audit/entry";
import { type AuditFilter, auditFilter } from "@/lib/core/audit/filter";
import type { Actor } from "@/lib/services/accounts/actor";
import { linesOf } from "@/lib/store/audit/contents";
import { eachPage } from "@/lib/store/audit/entries";
import { visibleTo } from "./entries";

export const exportQuery = auditFilter.extend({ format: z.enum(["jsonl", "csv"]).default("jsonl") });

const columns = [
  "at",
  "kind",
  "outcome",
  "user",
  "appId",
  "appVersion",
  "streamId",
  "seq",
  "tool",
  "hooks",
  "text",
  "error",
  "ms",
  "tokens",
  "imported",
];

/** Checks the actor at once, and gives the file in pieces. It reads at most a page or two ahead of its caller. */
export async function exportEntries(actor: Actor, { format, ...filter }: z.output<typeof exportQuery>) {
  return (format === "csv" ? asCsv : asJsonLines)(await visibleTo(actor, filter));
}

async function* asJsonLines(filter: AuditFilter): AsyncGenerator<string> {
  // The stream finds the next page while this page's events are being read.
  const pages: AsyncIterable<AuditRow[]> = Readable.from(eachPage(filter), { highWaterMark: 1 });
  for await (const page of pages) {
    for await (const lines of linesOf(page)) yield lines.map(({ text }) => text).join("");
  }
}

async function* asCsv(filter: AuditFilter): AsyncGenerator<string> {
  // Without the byte order mark, Excel reads UTF-8 as a local code page.
  yield `\ufeff${columns.join(",")}\r\n`;
  for await (const page of eachPage(filter)) {
    const records = page.map((row) => ({ ...row, hooks: row.hooks?.join(" "), imported: row.imported && "true" }));
    // Every text is quoted, since some spreadsheets also start a new cell at a semicolon or a tab.
    yield stringify(records, { columns, escape_formulas: true, quoted_string: true, record_delimiter: "windows" });
  }
}
