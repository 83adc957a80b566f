import { stringify } from "yaml";
import { SluiceError } from "@/lib/core/errors";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { db } from "@/lib/store/db";
import { type SavedApp, saveApp } from "./apps";

/** Saves an app that has this name, no hooks and one agent on the demo model, which needs no key. */
export async function createBlankApp(actor: Actor, given: string): Promise<SavedApp> {
  requireAdmin(actor, "edit apps");
  const name = storable(given.trim());
  if (name === "" || name.length > 200) throw new SluiceError("invalid", "Name the app, in up to 200 characters.");

  const yaml = `${stringify({ app: { app_id: await unusedId(name), name } }, { lineWidth: 0 })}
agents:
  - id: main
    brain:
      # The demo model follows a script and needs no key. Write \`default\` for the model chosen in Settings.
      provider: demo
`;
  return saveApp(actor, { yaml, replaces: "none" });
}

/** A deleted app's id counts as used, because saving under it would bring back that app's chats and versions. */
async function unusedId(name: string): Promise<string> {
  const unaccented = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = unaccented.slice(0, 60).match(/[a-z0-9]+/g) ?? [];
  const stem = (/^[a-z]/.test(words[0] ?? "") ? words : ["app", ...words]).join("-");
  const apps = await db().app.findMany({ where: { id: { startsWith: stem } }, select: { id: true } });
  // `/apps/new` is the page that makes apps.
  const used = new Set(["new", ...apps.map(({ id }) => id)]);
  let id = stem;
  for (let count = 2; used.has(id); count++) id = `${stem}-${count}`;
  return id;
}
