import { type Diagnostic, isSluiceError, SluiceError } from "@/lib/core/errors";
import { builtInPrefix, isBuiltInPack } from "@/lib/core/spec/pack/pack-library";
import { type Pack, readPack } from "@/lib/core/spec/pack/read-pack";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { errorAt, refusal, requireStorable } from "@/lib/services/apps/check-app";
import { type BrokenFollower, readFollowersOfDraft } from "./followers";

const packNamePath = ["pack", "name"];

/** Reads a pack that is about to be saved. Throws on any error. */
export function checkPack(yaml: string, expectedName?: string): { pack: Pack; diagnostics: Diagnostic[] } {
  if (expectedName !== undefined) refuseBuiltIn(expectedName);
  requireStorable(yaml);
  const { pack, diagnostics } = readPack(yaml);
  if (!pack) throw refusal(diagnostics);
  const refuseName = (message: string) => refusal(errorAt(yaml, packNamePath, message));
  if (expectedName !== undefined && pack.name !== expectedName) {
    throw refuseName(`This is being saved as "${expectedName}", but says "${pack.name}". Make the two the same.`);
  }
  if (isBuiltInPack(pack.name) || `${pack.name}/` === builtInPrefix) {
    throw refuseName(`"sluice" and the names under it are kept for built-in packs. Pick another name.`);
  }
  if (pack.name === "new") throw refuseName("/packs/new is the page that creates packs. Pick another name.");
  return { pack, diagnostics };
}

export function refuseBuiltIn(name: string): void {
  if (!isBuiltInPack(name)) return;
  throw new SluiceError(
    "forbidden",
    `"${name}" can't be changed: names under ${builtInPrefix} are built in. Copy it under a name of your own.`,
  );
}

/** One error for each app that a pack's text would make invalid. They point at the pack's name. */
export function brokenFollowerErrors(yaml: string, broken: BrokenFollower[]): Diagnostic[] {
  return broken.slice(0, 50).flatMap(({ message }) => errorAt(yaml, packNamePath, message));
}

/** What saving the text would say about it, and about the apps that follow it. */
export async function checkPackDraft(actor: Actor, { name, yaml }: { name?: string; yaml: string }) {
  requireAdmin(actor, "edit packs");
  try {
    const { pack, diagnostics } = checkPack(yaml, name);
    return [...brokenFollowerErrors(yaml, (await readFollowersOfDraft(pack, yaml)).broken), ...diagnostics];
  } catch (error) {
    if (isSluiceError(error) && error.diagnostics) return error.diagnostics;
    throw error;
  }
}
