import { z } from "zod";
import { providerId } from "@/lib/core/catalog/providers";
import { SluiceError } from "@/lib/core/errors";
import { credentialScopes } from "@/lib/core/spec/brain";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { requireVersion } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import {
  type CredentialSummary,
  credentialsOf,
  putCredential,
  removeCredential,
} from "@/lib/store/settings/credentials";
import { baseUrlInput, nameInput, optional, parseForm } from "./model-forms";

export type { CredentialSummary };

const credentialInput = z.object({
  name: nameInput("name"),
  scope: z.enum(credentialScopes, `Choose a scope: ${credentialScopes.join(", ")}.`),
  appId: optional(nameInput("app")),
  provider: optional(nameInput("provider").transform(providerId)),
  apiKey: z
    .string("Enter the key.")
    .trim()
    .min(1, "Enter the key.")
    .max(16_384, "A key has at most 16,384 characters."),
  baseUrl: baseUrlInput,
});

export type CredentialInput = z.input<typeof credentialInput>;

/** The shared credentials and the actor's own, never with their values. */
export async function listCredentials(actor: Actor, page: PageQuery) {
  const { rows, hasMore } = await readPage(page, (window) => credentialsOf(actor.id, window));
  return { credentials: rows, hasMore };
}

/** Adds a credential, or replaces the one with the same name, scope and app. */
export async function saveCredential(actor: Actor, input: CredentialInput): Promise<CredentialSummary> {
  const { scope, appId, ...credential } = parseForm(credentialInput, input);
  if (!isPersonal(scope)) requireAdmin(actor, "save a shared credential");
  if (credential.baseUrl) requireAdmin(actor, "give a credential a base URL");

  const forApp = scope === "per_app_shared" || scope === "per_app_per_user";
  if (forApp && !appId) throw new SluiceError("invalid", `Choose the app that this ${scope} credential is for.`);
  if (forApp && appId) await requireVersion(appId);
  return db().$transaction(async (tx) => {
    const saved = await putCredential(
      { ...credential, appId: (forApp && appId) || "", userId: isPersonal(scope) ? actor.id : "" },
      tx,
    );
    await recordChange(tx, { userId: actor.id, subject: "credential", id: saved.id, name: saved.name, deed: "saved" });
    return saved;
  });
}

export async function deleteCredential(actor: Actor, id: string): Promise<void> {
  const credential = (await credentialsOf(actor.id)).find((candidate) => candidate.id === id);
  if (!credential) throw new SluiceError("not_found", "There is no such credential. Reload the list.");
  if (!isPersonal(credential.scope)) requireAdmin(actor, "delete a shared credential");
  await db().$transaction(async (tx) => {
    await removeCredential(id, tx);
    await recordChange(tx, { userId: actor.id, subject: "credential", id, name: credential.name, deed: "deleted" });
  });
}

function isPersonal(scope: CredentialSummary["scope"]): boolean {
  return scope === "per_user" || scope === "per_app_per_user";
}
