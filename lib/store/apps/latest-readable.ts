import { isSluiceError, type SluiceError } from "@/lib/core/errors";
import { type LoadedApp, lastVersion, loadApp } from "./app-versions";

/** Loads an app's current version. If that can't be read, it loads the latest one that can, and `problem` says why. */
export async function loadLatestReadable(appId: string): Promise<LoadedApp & { problem?: string }> {
  let problem: SluiceError | undefined;
  for (let version = await lastVersion(appId); version > 0; version--) {
    try {
      return { ...(await loadApp(appId, version)), problem: problem?.message };
    } catch (error) {
      if (!isSluiceError(error)) throw error;
      problem ??= error;
    }
  }
  throw problem;
}
