import type { Json } from "@/lib/core/json";
import type { BoundStatement } from "./sql-text";

/** Statements that a driver runs as one transaction, on a connection that lasts no longer. */
export interface Job {
  address: string;
  statements: Pick<BoundStatement, "text" | "values">[];
  readonly: boolean;
  /** For each statement. */
  maxRows: number;
  /** For the rows of all of them. */
  maxBytes: number;
  timeoutMs: number;
}

export interface StatementResult {
  columns: string[];
  rows: Json[][];
  /** How many rows a statement with no columns changed. */
  changed: number;
  truncated: boolean;
}
