export interface Diagnostic {
  severity: "error" | "warning";
  message: string;
  /** Where in the document, such as `runtime.hooks[0].on`. */
  path: string;
  /** Counted from 1, as is `column`. */
  line: number;
  column: number;
  endLine?: number;
  endColumn?: number;
  /** Which file, when several were sent together. */
  file?: string;
}

export const statusOfError = {
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  conflict: 409,
  stale: 412,
  too_large: 413,
  invalid: 422,
  not_set_up: 422,
  rate_limited: 429,
  failed: 502,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof statusOfError;

/** A failure whose message is written for the user. Any other exception is a fault in Sluice. */
export class SluiceError extends Error {
  override readonly name = "SluiceError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly diagnostics?: Diagnostic[],
  ) {
    super(message);
  }
}

/** Compares the name instead of using `instanceof`, because Next loads this module more than once. */
export function isSluiceError(error: unknown): error is SluiceError {
  return error instanceof Error && error.name === "SluiceError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The error for a route that doesn't take `method`. `allow` is the answer's `Allow` header. */
export function methodNotAllowed(method: string, allow: string): { code: ErrorCode; message: string } {
  return { code: "method_not_allowed", message: `This route doesn't take ${method}. Use one of ${allow}.` };
}

/** The error for input that is refused. */
export function invalid(message: string): SluiceError {
  return new SluiceError("invalid", message);
}
