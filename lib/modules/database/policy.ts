import { presets, type SqlRestrictions } from "@/lib/core/catalog/database";
import { SluiceError } from "@/lib/core/errors";
import type { BoundStatement } from "./sql-text";

const transactionControl = ["BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "PREPARE"];
const reachingFiles = ["ATTACH", "VACUUM", "COPY", "LOAD"];
const queries = ["SELECT", "WITH", "VALUES", "TABLE", "SHOW", "EXPLAIN"];
const rowChanges = ["INSERT", "UPDATE", "DELETE", "REPLACE", "MERGE"];
const beforeInto = ["INSERT", "REPLACE", "MERGE", "IGNORE", "ABORT", "FAIL", "ROLLBACK"];

/**
 * Throws if the policy forbids a statement. `readonly` is not checked here, because the database itself enforces it.
 */
export function checkStatement({ words }: BoundStatement, { preset, blocked_keywords }: SqlRestrictions): void {
  const [first = ""] = words;
  if (transactionControl.includes(first)) {
    refuse(`${first} can't be used, since each call is a transaction of its own. Use database.transaction.`);
  }
  if (reachingFiles.includes(first)) refuse(`${first} can reach files, so no connection allows it. Use a query.`);

  const spaced = ` ${words.join(" ")} `;
  const blocked = blocked_keywords.find((each) =>
    spaced.includes(` ${each.trim().replace(/\s+/g, " ").toUpperCase()} `),
  );
  if (blocked) refuse(`This connection's policy blocks ${blocked}. Do without it.`);

  // A procedure's body is a string, which none of these checks reads.
  if (["DO", "CALL"].includes(first) && (preset !== "unrestricted" || blocked_keywords.length > 0)) {
    refuse(`This connection's policy doesn't allow ${first}. Send plain statements.`);
  }
  if (preset !== "safe_write") return;
  const makesTable = words.some(
    (word, at) => word === "CREATE" || (word === "INTO" && !beforeInto.includes(words[at - 1] ?? "")),
  );
  if (makesTable || ![...queries, ...rowChanges].includes(first)) {
    refuse("This connection is safe_write: it can read and change rows, and nothing else. Leave the schema as it is.");
  }
}

/** A policy that allows only what all of these allow. */
export function strictest(policies: SqlRestrictions[]): SqlRestrictions {
  return {
    preset: presets.find((preset) => policies.some((policy) => policy.preset === preset)) ?? "unrestricted",
    blocked_keywords: policies.flatMap((policy) => policy.blocked_keywords),
    max_rows: Math.min(...policies.map((policy) => policy.max_rows)),
  };
}

function refuse(message: string): never {
  throw new SluiceError("forbidden", message);
}
