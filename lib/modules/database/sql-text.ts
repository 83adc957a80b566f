import { SluiceError } from "@/lib/core/errors";
import { type Json, type JsonObject, jsonText, valueAt } from "@/lib/core/json";

export type Dialect = "sqlite" | "postgresql";

export interface UserStatement {
  query: string;
  params: Json[] | JsonObject;
}

/** A statement in the driver's own terms, with the bare words that are in it, in capitals. */
export interface BoundStatement {
  text: string;
  values: (string | number | bigint | boolean | null)[];
  words: string[];
}

const word = String.raw`[A-Za-z_\u0080-\uffff][\w$\u0080-\uffff]*`;
const common = String.raw`--|/\*|['"]|::|:[A-Za-z_]\w*|${word}`;
const tokens = {
  sqlite: new RegExp(String.raw`[\x60[]|${common}`, "g"),
  postgresql: new RegExp(String.raw`[eE]'|\$(?:[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*)?\$|${common}`, "g"),
};

/** Turns `:name` into the driver's markers. With none, the values go to the markers that the SQL has, `?` or `$1`. */
export function bind({ query: written, params }: UserStatement, dialect: Dialect): BoundStatement {
  // SQLite takes a byte order mark for a space, so the policy check must not read one as part of a word.
  const query = dialect === "sqlite" ? written.replace(/(?<![^\s;/])\uFEFF/g, " ") : written;
  const named = Array.isArray(params) ? Object.fromEntries(params.map((value, at) => [`p${at}`, value])) : params;
  const scanner = new RegExp(tokens[dialect]);
  const words: string[] = [];
  const used: Json[] = [];
  let text = "";
  let copied = 0;

  for (let match = scanner.exec(query); match; match = scanner.exec(query)) {
    const [token] = match;
    if (/^:\w/.test(token)) {
      const value = valueAt(named, [token.slice(1)]);
      if (value === undefined && /^:p\d+$/.test(token)) {
        throw new SluiceError("invalid", `The SQL has ${token}, and params has no value for it. Add one.`);
      }
      if (value === undefined) continue;
      used.push(value);
      text += query.slice(copied, match.index) + (dialect === "sqlite" ? "?" : `$${used.length}`);
      copied = scanner.lastIndex;
    } else if (/^[\w\u0080-\uffff][^']*$/.test(token)) words.push(token.toUpperCase());
    else if (token !== "::") scanner.lastIndex = endOf(token, query, scanner.lastIndex, dialect);
  }

  const values = (used.length === 0 && Array.isArray(params) ? params : used).map((value) =>
    typeof value === "object" && value !== null ? jsonText(value) : value,
  );
  return { text: text + query.slice(copied), values, words };
}

/** Where the quotation or comment that `opener` starts is over. */
function endOf(opener: string, query: string, from: number, dialect: Dialect): number {
  if (dialect === "postgresql" && /^(--|\/\*|[eE]')$/.test(opener)) {
    const marks = opener === "--" ? /[\r\n]/g : opener === "/*" ? /\/\*|\*\//g : /\\.|''|'/gs;
    marks.lastIndex = from;
    let depth = 1;
    for (let mark = marks.exec(query); mark; mark = marks.exec(query)) {
      depth += mark[0] === "/*" ? 1 : mark[0] === "*/" || mark[0].length === 1 ? -1 : 0;
      if (depth === 0) return marks.lastIndex;
    }
    return query.length;
  }
  const closer = { "--": "\n", "/*": "*/", "[": "]" }[opener] ?? opener;
  const at = query.indexOf(closer, from);
  return at < 0 ? query.length : at + closer.length;
}
