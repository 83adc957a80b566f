import { stringify } from "yaml";
import { SluiceError } from "@/lib/core/errors";
import { packsListedIn } from "@/lib/core/spec/pack/pack-references";
import { parsePackReference } from "@/lib/core/spec/pack/pack-use";
import { readApp } from "@/lib/core/spec/read-app";
import { loadApp } from "@/lib/store/apps/app-versions";
import type { Db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { lockPacksForReading, recordPacksOf } from "@/lib/store/packs/app-packs";
import { packLibraryFor } from "@/lib/store/packs/pack-library";

const brain = { provider: "default" };

/** The apps that `create_agent` uses when none is named. Once stored they are ordinary apps, which can be edited. */
const files = {
  assistant: {
    app: { app_id: "sluice-assistant", name: "Assistant", description: "Reads and writes text. It has no tools." },
    runtime: { workdir_mode: "none" },
    agents: [
      { id: "main", brain, system_prompt: "You are a careful assistant. Answer plainly, in the form asked for." },
    ],
  },
  coding: {
    app: { app_id: "sluice-coding", name: "Coding agent", description: "Edits files and runs commands in a sandbox." },
    agents: [
      {
        id: "main",
        brain,
        system_prompt: "You are a software engineer. Do the task, check your work, and say what you did.",
      },
    ],
    tools: { modules: { filesystem: {}, shell: {} } },
    security: { behavior: { profile: "coding" } },
  },
};

export const assistantAppId = files.assistant.app.app_id;

export function builtInAppId(type: string): string {
  return (type.toLowerCase() === "coding" ? files.coding : files.assistant).app.app_id;
}

/**
 * Whether this is the built-in assistant app, still with no modules. Any agent may use that, since it gains no tools by
 * it.
 */
export async function isBareAssistant(db: Db, appId: string): Promise<boolean> {
  if (appId !== assistantAppId) return false;
  const row = await db.app.findUnique({ where: { id: appId }, select: { version: true } });
  return !row || Object.keys((await loadApp(appId, row.version, db)).app.tools.modules).length === 0;
}

/** Stores a built-in app the first time that it is wanted, and brings a deleted one back if an admin wants it. */
export async function ensureBuiltInApp(tx: Db, appId: string, authorId: string): Promise<void> {
  const file = Object.values(files).find(({ app }) => app.app_id === appId);
  if (!file || (await tx.app.count({ where: { id: appId, deletedAt: null } }))) return;
  await lockPacksForReading(tx);
  const { name, description } = file.app;
  const { count } = await tx.app.createMany({
    data: { id: appId, name, description, version: 1 },
    skipDuplicates: true,
  });
  if (count > 0) await storeVersion(tx, { appId, version: 1, yaml: stringify(file), authorId });
  const deleted = { id: appId, deletedAt: { not: null } };
  if ((await tx.app.count({ where: deleted })) && (await tx.user.count({ where: { id: authorId, role: "member" } }))) {
    throw new SluiceError(
      "forbidden",
      `${appId} has been deleted. Name another appId, or ask an admin to bring it back.`,
    );
  }
  const restored = await tx.app.updateMany({ where: deleted, data: { deletedAt: null, version: { increment: 1 } } });
  if (restored.count > 0) {
    // It comes back as a new version, because work under the one that was deleted stays stopped.
    const last = await tx.appVersion.findFirstOrThrow({ where: { appId }, orderBy: { version: "desc" } });
    await storeVersion(tx, { appId, version: last.version + 1, yaml: last.yaml, authorId });
  }
  if (count + restored.count === 0) return;
  await recordChange(tx, { userId: authorId, subject: "app", id: appId, appId, deed: count ? "created" : "restored" });
}

/** Stores the version with the packs that it has now, since a required pack applies to built-in apps too. */
async function storeVersion(tx: Db, data: { appId: string; version: number; yaml: string; authorId: string }) {
  const packs = await packLibraryFor(packsListedIn(data.yaml).map(parsePackReference));
  const { app, diagnostics } = readApp(data.yaml, { isStored: true, packs, hasNewPacks: true });
  if (!app) {
    const reason = diagnostics.find(({ severity }) => severity === "error")?.message;
    throw new SluiceError("invalid", `${data.appId} can't be set up with this server's packs. ${reason}`);
  }
  await tx.appVersion.create({ data });
  await recordPacksOf(tx, [{ app, version: data.version }]);
}
