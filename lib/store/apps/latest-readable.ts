import { isSluiceError, type SluiceError } from "@/lib/core/errors";
import { db } from "@/lib/store/db";
import { type LoadedApp, loadApp } from "./app-versions";

/** The current version or, with the `problem` that it has, the latest before it that can be read. */
export async function loadLatestReadable(appId: string): Promise<LoadedApp & { problem?: string }> {
  let problem: SluiceError | undefined;
  const { version: current } = await db().app.findUniqueOrThrow({ where: { id: appId }, select: { version: true } });
  for (let version = current; version > 0; version--) {
    try {
      return { ...(await loadApp(appId, version)), problem: problem?.message };
    } catch (error) {
      if (!isSluiceError(error)) throw error;
      problem ??= error;
    }
  }
  throw problem;
}
