import type { App } from "@/lib/core/spec/app";
import { hookIdsOf, renamedHooks, withHookIds } from "@/lib/core/spec/hooks/identity";

/**
 * The draft with each renamed hook under its saved id, so that a new name alone is no change. `draftIds` leads from
 * the ids in `app` back to those in the draft.
 */
export function withSavedIds(draft: App, saved: App): { app: App; draftIds: Map<string, string> } {
  const renamed = renamedHooks(saved, draft);
  const reused = new Set(renamed.values());
  // Another hook may have taken over the id that a renamed one gave up.
  const replayedId = (id: string) => renamed.get(id) ?? (reused.has(id) ? `${id} (new)` : id);
  const ids = hookIdsOf(draft);
  return { app: withHookIds(draft, ids.map(replayedId)), draftIds: new Map(ids.map((id) => [replayedId(id), id])) };
}
