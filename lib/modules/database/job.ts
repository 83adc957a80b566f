import type { Json } from "@/lib/core/json";
import type { BoundStatement } from "./sql-text";

/** Statements that a driver runs as one transaction, on a connection that is opened for them and closed afterwards. */
export interface Job {
  address: string;
  statements: Pick<BoundStatement, "text" | "values">[];
  readonly: boolean;
  /** The most rows to return for each statement. */
  maxRows: number;
  /** The most bytes of rows to return, over all the statements together. */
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
