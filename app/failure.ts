import type { z } from "zod";
import type { Failure } from "@/components/data/failure";
import { type Diagnostic, isSluiceError, SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { logger } from "@/lib/host/logger";
import { isDatabaseUp } from "@/lib/store/db";

/** Turns a thrown error into the one to send. An unexpected error's message may hold secrets, so it is only logged. */
export async function failureOf(error: unknown): Promise<Failure> {
  if (isSluiceError(error)) return { code: error.code, message: error.message, diagnostics: error.diagnostics };
  // Each library reports a lost connection differently, so this checks the database instead of inspecting the error.
  if (!(await isDatabaseUp())) {
    logger.warn({ err: error }, "A request failed while the database was down");
    return { code: "unavailable", message: "The database does not answer. Check that Postgres is running." };
  }
  const fault = newId("fault");
  logger.error({ err: error, fault }, "A request failed");
  return {
    code: "internal",
    message: `Sluice had an internal error. Try again; the server's log has the cause under ${fault}.`,
  };
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;

  const diagnostics = parsed.error.issues
    .slice(0, 20)
    .map(({ message, path }): Diagnostic => ({ severity: "error", message, path: path.join("."), line: 1, column: 1 }));
  const summary = diagnostics.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join("; ");
  throw new SluiceError("invalid", summary, diagnostics);
}
