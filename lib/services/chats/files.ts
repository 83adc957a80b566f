import { lstat } from "node:fs/promises";
import { relative } from "node:path";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { excerpt } from "@/lib/core/text";
import { type OpenFile, openSessionFile } from "@/lib/modules/files/session-file";
import { walk } from "@/lib/modules/files/walk";
import type { Actor } from "@/lib/services/accounts/actor";
import { allValues, eventsOf } from "@/lib/store/chats/preview-values";
import { listWorkspace } from "@/lib/store/chats/workspace-files";
import { db } from "@/lib/store/db";
import { sessionOf } from "./sessions";

export interface SessionFile {
  path: string;
  size: number;
  source: "workspace" | "disk";
  /** ISO 8601. */
  updatedAt: string;
}

/** Sorted by path. A workspace file hides a file on disk of the same name. */
export async function listFiles(
  actor: Actor,
  sessionId: string,
): Promise<{ files: SessionFile[]; truncated: boolean }> {
  const { workdir } = await sessionOf(actor, sessionId);
  const stored = await listWorkspace(db(), sessionId, limits.listedFiles + 1);
  const disk = workdir ? await filesOnDisk(workdir) : { files: [], truncated: false };
  const taken = new Set(stored.map((file) => file.path));
  const all: SessionFile[] = [
    ...stored.map((file) => ({ ...file, source: "workspace" as const, updatedAt: file.updatedAt.toISOString() })),
    ...disk.files.filter((file) => !taken.has(file.path)),
  ];
  return {
    files: all.slice(0, limits.listedFiles).sort((a, b) => (a.path < b.path ? -1 : 1)),
    truncated: disk.truncated || all.length > limits.listedFiles,
  };
}

export async function openFile(actor: Actor, sessionId: string, path: string): Promise<OpenFile> {
  const file = await openSessionFile(db(), await sessionOf(actor, sessionId), path);
  if (file) return file;
  throw new SluiceError("not_found", `This chat has no file ${excerpt(path)}. Pick one from its Files pane.`);
}

export async function readPreview(actor: Actor, sessionId: string) {
  await sessionOf(actor, sessionId);
  const [values, events] = await Promise.all([allValues(db(), sessionId), eventsOf(db(), sessionId)]);
  return { ...values, events };
}

async function filesOnDisk(workdir: string): Promise<{ files: SessionFile[]; truncated: boolean }> {
  const found: string[] = [];
  let seen = 0;
  let truncated = false;
  for await (const { file, type } of walk(workdir)) {
    truncated = found.length === limits.listedFiles || ++seen > 4 * limits.listedFiles;
    if (truncated) break;
    if (type === "file") found.push(file);
  }
  const files = await Promise.all(
    found.map(async (file): Promise<SessionFile[]> => {
      const stats = await lstat(file).catch(() => undefined);
      if (!stats) return [];
      return [
        { path: relative(workdir, file), size: stats.size, source: "disk", updatedAt: stats.mtime.toISOString() },
      ];
    }),
  );
  return { files: files.flat(), truncated };
}
