import { type Diagnostic, type ErrorCode, SluiceError } from "@/lib/core/errors";

/** The error that a route or a server action returns. `internal` means an unexpected error in Sluice itself. */
export interface Failure {
  code: ErrorCode | "internal";
  message: string;
  diagnostics?: Diagnostic[];
}

export type ActionResult<Value> = { ok: true; value: Value } | { ok: false; error: Failure };

export function errorOf({ code, message, diagnostics }: Failure): SluiceError {
  return new SluiceError(code === "internal" ? "failed" : code, message, diagnostics);
}

export function throwUnreachable(): never {
  throw new SluiceError("unavailable", "Sluice can't be reached. Check that the server is running, then try again.");
}
