import { SluiceError } from "@/lib/core/errors";

const nameKeys = { app: "app_id", pack: "its name", pipeline: "its name" };

/** Refuses a save that was meant for another version than the current one. `none` stands for "it doesn't exist". */
export function assertReplaces(
  kind: keyof typeof nameKeys,
  name: string,
  expected: number | "none" | undefined,
  current: number | "none",
): void {
  if (expected === undefined || expected === current) return;
  if (expected === "none") {
    const advice = `Change ${nameKeys[kind]}, or save over that ${kind}.`;
    throw new SluiceError("conflict", `The ${kind} "${name}" exists already. ${advice}`);
  }
  if (current === "none") {
    throw new SluiceError("stale", `There is no ${kind} "${name}" any more. Save this as a new ${kind}.`);
  }
  throw new SluiceError("stale", `"${name}" is now at version ${current}, not ${expected}. Read it before you save.`);
}
