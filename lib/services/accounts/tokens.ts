import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { storable } from "@/lib/core/text";
import { settings } from "@/lib/host/settings";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { requireVersion } from "@/lib/store/apps/app-versions";
import { type Db, db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import type { Actor } from "./actor";
import { actorColumns, findOwner } from "./owner";
import { hashOfToken, randomToken } from "./random-token";

export const newToken = z.object({
  name: z.string().trim().min(1, "Give the token a name.").max(100, "Keep the name to 100 characters."),
  /** Makes a token that only connects outside agents to this app. */
  appId: z.string().transform(storable).optional(),
});

/** The answer is the only place where the token itself ever appears. */
export async function createToken(actor: Actor, { name, appId }: z.infer<typeof newToken>) {
  if (appId !== undefined) await requireVersion(appId);
  const token = `sluice_${randomToken()}`;
  const stored = { name, appId, hash: hashOfToken(token), ending: token.slice(-4) };
  return { id: await db().$transaction((tx) => storeToken(tx, actor, stored)), name, token };
}

/** Gives the new token's id. */
export async function storeToken(
  tx: Db,
  actor: Actor,
  token: z.infer<typeof newToken> & { hash: string; ending: string },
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
      select: { id: true, name: true, ending: true, appId: true, createdAt: true, lastUsedAt: true },
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      ...window,
    }),
  );
  return { tokens: rows, hasMore };
}

export async function revokeToken(actor: Actor, id: string): Promise<void> {
  await db().$transaction(async (tx) => {
    const [token] = await tx.$queryRaw<{ name: string }[]>`
      DELETE FROM api_tokens WHERE id = ${storable(id)} AND user_id = ${actor.id} RETURNING name`;
    if (!token) throw new SluiceError("not_found", "You have no such token. It may be revoked already.");
    await recordChange(tx, { userId: actor.id, subject: "token", id, name: token.name, deed: "revoked" });
  });
}

/** `connectingAppId` is the app that an outside agent is connecting to, the one place where that app's own tokens work. */
export async function actorOfToken(token: string, connectingAppId?: string): Promise<Actor | undefined> {
  const hash = hashOfToken(token);
  // Never stored, so that changing or removing the setting revokes it.
  const ownersToken = settings().token;
  if (ownersToken && hash === hashOfToken(ownersToken)) return findOwner();

  const found = await db().apiToken.findUnique({
    where: { hash },
    select: { lastUsedAt: true, appId: true, user: { select: actorColumns } },
  });
  if (found?.appId && found.appId !== connectingAppId) {
    throw new SluiceError("forbidden", `That token only connects outside agents to ${found.appId}. Use another.`);
  }
  // Updated at most once a minute, so that a busy script doesn't cause a commit on every request.
  if (found && Date.now() - (found.lastUsedAt?.getTime() ?? 0) > 60_000) {
    await db().apiToken.updateMany({ where: { hash }, data: { lastUsedAt: new Date() } });
  }
  return found?.user;
}
