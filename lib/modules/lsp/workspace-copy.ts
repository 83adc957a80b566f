import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { limits } from "@/lib/core/limits";
import { confine, confineEntry } from "@/lib/modules/files/confine";
import { overwrite, withFile } from "@/lib/modules/files/disk";
import type { Closable } from "@/lib/modules/server-pool";
import { listWorkspace, readFileText } from "@/lib/store/chats/workspace-files";
import type { Db } from "@/lib/store/db";

/** A copy of a workspace on disk. Its files are in Postgres, where a language server can't follow their imports. */
export interface WorkspaceCopy extends Closable {
  root: string;
  refresh(db: Db): Promise<void>;
}

export async function copyWorkspace(sessionId: string): Promise<WorkspaceCopy> {
  const root = await realpath(await mkdtemp(path.join(tmpdir(), "sluice-lsp-")));
  let copied = new Map<string, string>();
  return {
    root,
    closed: new Promise(() => {}),
    close: () => rm(root, { recursive: true, force: true }),
    async refresh(db) {
      const files = (await listWorkspace(db, sessionId, limits.listedFiles)).filter(
        ({ size }) => size <= limits.fileBytes,
      );
      const current = new Map(files.map((file) => [file.path, `${file.updatedAt.getTime()} ${file.size}`]));
      for (const name of copied.keys()) {
        if (!current.has(name)) await rm(await confineEntry(root, name), { force: true });
      }
      for (const [name, stamp] of current) {
        if (copied.get(name) === stamp) continue;
        const text = (await readFileText(db, { sessionId, path: name })) ?? "";
        await withFile(await confine(root, name), "write", (handle) => overwrite(handle, text));
      }
      copied = current;
    },
  };
}
