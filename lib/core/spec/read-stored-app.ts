import type { Diagnostic } from "@/lib/core/errors";
import type { App } from "./app";
import { withHookIds } from "./hooks/identity";
import type { PackText } from "./pack/pack-library";
import { readApp } from "./read-app";

/** All that one version of an app was made from. `GET /api/v1/apps/{appId}/versions/{version}` gives it. */
export interface StoredAppVersion {
  yaml: string;
  hookIds: string[];
  packs: PackText[];
}

/** Reads a saved version of an app with the packs that it was saved with, even if they have changed since. */
export function readStoredApp({ yaml, hookIds, packs }: StoredAppVersion): {
  app: App | null;
  diagnostics: Diagnostic[];
} {
  const { app, diagnostics } = readApp(yaml, { isStored: true, packs: { texts: packs } });
  return { app: app && withHookIds(app, hookIds), diagnostics };
}
