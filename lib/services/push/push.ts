import { z } from "zod";
import { type Diagnostic, isSluiceError, SluiceError } from "@/lib/core/errors";
import type { Actor } from "@/lib/services/accounts/actor";
import { saveApp } from "@/lib/services/apps/apps";
import { applyStoredPacks, followersOf, type StoredPack, storePack } from "@/lib/services/packs/save-pack";
import { lockPipelines, savePipeline } from "@/lib/services/pipelines/pipelines";
import { type Db, transaction } from "@/lib/store/db";

const pushedFile = z.object({
  kind: z.enum(["pack", "app", "pipeline"]),
  /** The pack's or the pipeline's name, or the app's id. */
  name: z.string(),
  text: z.string(),
  /** What an error calls it. */
  file: z.string().max(1000).optional(),
  /** The version that it is based on, or `none` when it must not exist yet. Unset, any will do. */
  replaces: z.union([z.int(), z.literal("none")]).optional(),
});

export const pushRequest = z.object({ files: z.array(pushedFile).max(1000), dryRun: z.boolean().default(false) });

export type PushedFile = z.output<typeof pushedFile>;

export interface PushedVersion extends Pick<PushedFile, "kind" | "name"> {
  version: number;
  diagnostics: Diagnostic[];
  /** For a pack, the ids of the apps that follow it. */
  apps?: string[];
}

/** Ends a dry run's transaction without storing anything. */
class RollBack extends Error {
  constructor(readonly saved: PushedVersion[]) {
    super("A dry run is rolled back.");
  }
}

/** Saves packs, apps and pipelines in one transaction. If one is refused, or this is a dry run, none is stored. */
export async function pushFiles(actor: Actor, { files, dryRun }: z.output<typeof pushRequest>) {
  try {
    return await transaction(async (tx) => {
      const saved = await saveAll(tx, actor, files);
      if (dryRun) throw new RollBack(saved);
      return { saved };
    });
  } catch (error) {
    if (error instanceof RollBack) return { saved: error.saved };
    throw error;
  }
}

/** Packs come first, as apps name them, and pipelines last, as they name apps. */
async function saveAll(tx: Db, actor: Actor, files: PushedFile[]): Promise<PushedVersion[]> {
  const ofKind = (kind: PushedFile["kind"]) => files.filter((file) => file.kind === kind);
  await lockPipelines(tx, actor);

  const packs: StoredPack[] = [];
  for (const file of ofKind("pack")) {
    packs.push(await namingFile(file, () => storePack(tx, actor, { ...file, yaml: file.text })));
  }
  const others: PushedVersion[] = [];
  const save = async (file: PushedFile, store: () => Promise<{ version: number; diagnostics: Diagnostic[] }>) => {
    const { version, diagnostics } = await namingFile(file, store);
    others.push({ kind: file.kind, name: file.name, version, diagnostics });
  };
  for (const file of ofKind("app")) {
    await save(file, () => saveApp(actor, { appId: file.name, yaml: file.text, replaces: file.replaces }));
  }
  await applyStoredPacks(tx, actor, packs);
  for (const file of ofKind("pipeline")) await save(file, () => savePipeline(actor, file));

  const saved: PushedVersion[] = [];
  for (const { name, version, diagnostics } of packs) {
    saved.push({ kind: "pack", name, version, diagnostics, apps: await followersOf(tx, name) });
  }
  return [...saved, ...others];
}

async function namingFile<T>({ kind, name, file = `${kind} ${name}` }: PushedFile, save: () => Promise<T>): Promise<T> {
  try {
    return await save();
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    const diagnostics = error.diagnostics?.map((diagnostic) => ({ ...diagnostic, file }));
    throw new SluiceError(error.code, `${file}: ${error.message}`, diagnostics);
  }
}
