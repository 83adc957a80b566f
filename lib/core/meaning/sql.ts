import type { SqlStatement } from "./meaning";

/** Enough of a statement's start to tell it from a sentence such as "Delete this chat". */
const sqlStart =
  /^(select |insert into |delete from |update \S+ set |with \S+ as |grant |revoke |truncate (table |\S+ ?(;|,|$|cascade))|(alter|create|drop) (table|database|keyspace|schema|index|view|type|role|user|extension|function|trigger|sequence)\b)/i;

/** The start of a comment, of a quoted value or of the next statement. */
const mark = /--|\/\*|'|;/g;
const closers: Record<string, string> = { "--": "\n", "/*": "*/", "'": "'" };

export function looksLikeSql(text: string): boolean {
  return sqlStart.test(singleSpaced(text.slice(0, 300)));
}

/** Splits SQL into statements. It needs no dialect, since it only tells code from comments and quoted values. */
export function statementsIn(sql: string): SqlStatement[] {
  const statements: SqlStatement[] = [];
  let [text, code, position] = ["", "", 0];
  while (position <= sql.length) {
    mark.lastIndex = position;
    const { 0: found = ";", index = sql.length } = mark.exec(sql) ?? ({} as Partial<RegExpExecArray>);
    const closer = closers[found] ?? "";
    const closedAt = sql.indexOf(closer, index + found.length);
    const end = closedAt < 0 ? sql.length : closedAt + closer.length;
    const before = sql.slice(position, index);
    text += before + (found === "'" ? sql.slice(index, end) : " ");
    code += before + (found === "'" ? "''" : " ");
    position = index === sql.length ? index + 1 : end;
    if (found !== ";") continue;
    if (code.trim()) statements.push({ text: singleSpaced(text), code: singleSpaced(code) });
    [text, code] = ["", ""];
  }
  return statements;
}

function singleSpaced(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
