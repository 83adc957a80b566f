/** A hook, a permission or an approver refused the call, so the tool has not run. */
export class CallRefusedError extends Error {
  override readonly name = "CallRefusedError";

  constructor(readonly reason: string) {
    super(`This call was refused, and has not run. ${reason}`);
  }
}

/** Sluice gave no answer. If the tool has already run, its result is withheld, since it may hold a secret. */
export class UncheckedCallError extends Error {
  override readonly name = "UncheckedCallError";

  constructor(
    readonly hasRun: boolean,
    cause: unknown,
  ) {
    const outcome = hasRun
      ? "The tool ran, but Sluice could not check its result, so that is withheld."
      : "Sluice could not check this call, so it was not run.";
    super(`${outcome} ${messageOf(cause)}`, { cause });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
