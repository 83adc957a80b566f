import type { DraftSource } from "@/lib/core/drafting/draft-app";
import { packsListedIn } from "@/lib/core/spec/pack/pack-references";
import { parsePackReference } from "@/lib/core/spec/pack/pack-use";
import type { Actor } from "@/lib/services/accounts/actor";
import { getApp } from "@/lib/services/apps/apps";
import { loadApp } from "@/lib/store/apps/app-versions";
import { toolListsIn, toolListsOf } from "@/lib/store/apps/mcp-tool-lists";
import { packLibraryFor } from "@/lib/store/packs/pack-library";

/** An app's current version, as a draft starts from it. `morePacks` are the packs that the draft may add. */
export async function draftSourceOf(actor: Actor, appId: string, morePacks: string[] = []) {
  const { version, yaml: text } = await getApp(actor, appId);
  const { app } = await loadApp(appId, version);
  const packs = await packLibraryFor([...packsListedIn(text), ...morePacks].map(parsePackReference));
  const source: DraftSource = { text, packs, previous: app, lists: toolListsIn(await toolListsOf(appId, app)) };
  return { app, source, base: { version, text } };
}
