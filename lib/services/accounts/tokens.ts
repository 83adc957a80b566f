import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { storable } from "@/lib/core/text";
import { settings } from "@/lib/host/settings";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { requireVersion } from "@/lib/store/apps/app-versions";
import { batchedLookup } from "@/lib/store/batched-lookup";
import { type Db, db } from "@/lib/store/db";
import { sql } from "@/lib/store/direct-query";
import type { ApiToken } from "@/lib/store/generated/client";
import { recordChange } from "@/lib/store/log/streams";
import type { Actor } from "./actor";
import { findOwner } from "./owner";
import { hashOfToken, randomToken } from "./random-token";

/** Strict, since ignoring a misspelt `appId` or `expiresAt` would give a token that can do everything, for good. */
export const newToken = z.strictObject({
  name: z.string().trim().min(1, "Give the token a name.").max(100, "Keep the name to 100 characters."),
  /** Makes a token that only connects outside agents to this app. */
  appId: z.string().transform(storable).optional(),
  expiresAt: z.iso
    .datetime({ offset: true, error: "Give a date and time with its zone, such as 2030-01-31T09:00:00Z." })
    .transform((text) => new Date(text))
    .refine((date) => date.getTime() > Date.now(), "Choose a time in the future.")
    .nullish(),
});

/**
 * Creates an API token, which is returned this once and stored only as a hash. If the request was made with a token
 * (`bearer`), the new one expires no later than that.
 */
export async function createToken(actor: Actor, input: z.infer<typeof newToken>, bearer?: string) {
  const { name, appId } = input;
  if (appId !== undefined) await requireVersion(appId);
  const token = `sluice_${randomToken()}`;
  return db().$transaction(async (tx) => {
    const parent = bearer && !isOwnersToken(bearer) ? await lockParent(tx, bearer) : undefined;
    const expiresAt = input.expiresAt ?? parent?.expiresAt ?? null;
    if (expiresAt && parent?.expiresAt && expiresAt > parent.expiresAt) {
      const latest = parent.expiresAt.toISOString();
      throw new SluiceError("forbidden", `Your token expires at ${latest}, and can't make one that lasts longer.`);
    }
    const stored = { name, appId, expiresAt, parentId: parent?.id, hash: hashOfToken(token), ending: token.slice(-4) };
    return { id: await storeToken(tx, actor, stored), name, token, expiresAt };
  });
}

/** The lock makes a revocation wait for the new token, and so include it. */
async function lockParent(tx: Db, bearer: string) {
  const [parent] = await tx.$queryRaw<{ id: string; expiresAt: Date | null }[]>`
    SELECT id, expires_at AS "expiresAt" FROM api_tokens
    WHERE hash = ${hashOfToken(bearer)} AND app_id IS NULL FOR KEY SHARE`;
  if (!parent) throw new SluiceError("unauthorized", "That token can't make tokens. Create one in Settings.");
  return parent;
}

/** Stores a token's hash, and returns the token's id. */
export async function storeToken(
  tx: Db,
  actor: Actor,
  token: z.infer<typeof newToken> & { hash: string; ending: string; parentId?: string },
): Promise<string> {
  const { name, appId } = token;
  const { id } = await tx.apiToken.create({
    data: { ...token, id: newId("tok"), userId: actor.id, name: storable(name) },
  });
  await recordChange(tx, { userId: actor.id, subject: "token", id, name, appId, deed: "created" });
  return id;
}

export async function listTokens(actor: Actor, page: PageQuery) {
  const { rows, hasMore } = await readPage(page, (window) =>
    db().apiToken.findMany({
      where: { userId: actor.id },
      omit: { userId: true, hash: true, parentId: true },
      include: { parent: { select: { id: true, name: true } } },
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      ...window,
    }),
  );
  return { tokens: rows, hasMore };
}

/** Revokes a token, the tokens that were created with it, and so on down. */
export async function revokeToken(actor: Actor, id: string): Promise<void> {
  await db().$transaction(async (tx) => {
    const revoked = await tx.$queryRaw<{ id: string; name: string }[]>`
      WITH RECURSIVE family AS (
        SELECT id FROM api_tokens WHERE id = ${storable(id)} AND user_id = ${actor.id}
        UNION ALL SELECT child.id FROM api_tokens child JOIN family ON child.parent_id = family.id
      )
      DELETE FROM api_tokens WHERE id IN (SELECT id FROM family) RETURNING id, name`;
    if (revoked.length === 0) throw new SluiceError("not_found", "You have no such token. It may be revoked already.");
    for (const token of revoked)
      await recordChange(tx, { userId: actor.id, subject: "token", ...token, deed: "revoked" });
  });
}

const findToken = batchedLookup<Actor & Pick<ApiToken, "lastUsedAt" | "appId" | "expiresAt">>(
  (hashes) => sql`
    SELECT t.hash AS key, u.id, u.email, u.role,
      t.last_used_at AS "lastUsedAt", t.app_id AS "appId", t.expires_at AS "expiresAt"
    FROM api_tokens t JOIN users u ON u.id = t.user_id WHERE t.hash = ANY(${hashes})`,
);

/** `connectingAppId` is the app that an outside agent is connecting to, the one place where that app's own tokens work. */
export async function actorOfToken(token: string, connectingAppId?: string): Promise<Actor | undefined> {
  if (isOwnersToken(token)) return findOwner();

  const hash = hashOfToken(token);
  const found = await findToken(hash);
  if (found?.expiresAt && found.expiresAt <= new Date()) {
    const when = found.expiresAt.toISOString();
    throw new SluiceError("unauthorized", `That token expired at ${when}. Create another in Settings.`);
  }
  if (found?.appId && found.appId !== connectingAppId) {
    throw new SluiceError("forbidden", `That token only connects outside agents to ${found.appId}. Use another.`);
  }
  // Updated at most once a minute, so that a busy script doesn't cause a commit on every request.
  if (found && Date.now() - (found.lastUsedAt?.getTime() ?? 0) > 60_000) {
    await db().apiToken.updateMany({ where: { hash }, data: { lastUsedAt: new Date() } });
  }
  return found && { id: found.id, email: found.email, role: found.role };
}

/** `SLUICE_TOKEN` is never stored, so that changing or removing the setting revokes it. */
function isOwnersToken(token: string): boolean {
  const ownersToken = settings().token;
  return ownersToken !== undefined && hashOfToken(token) === hashOfToken(ownersToken);
}
