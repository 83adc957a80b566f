import { z } from "zod";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { outranks, type Role } from "@/lib/core/roles";
import { storable } from "@/lib/core/text";
import { stopWorkOf } from "@/lib/services/chats/stop-work";
import { type PageQuery, readPage } from "@/lib/services/paging";
import { type Db, db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import type { Actor } from "./actor";
import { makePasswordLink } from "./password-links";
import { requireAdmin } from "./roles";

const role = z.enum(["admin", "member"]);
const email = z.email({ pattern: z.regexes.html5Email, error: "Enter an email address." }).max(254);

export const invitation = z.object({ email: z.string().trim().toLowerCase().pipe(email), role });
export const roleChange = z.object({ id: z.string(), role });

export async function listTeam(actor: Actor, page: PageQuery) {
  requireAdmin(actor, "see the team");
  const { rows, hasMore } = await readPage(page, (window) =>
    db().user.findMany({
      where: { removedAt: null },
      include: { _count: { select: { accounts: true } } },
      orderBy: [{ role: "asc" }, { email: "asc" }],
      ...window,
    }),
  );
  const users = rows.map(({ id, email, role, createdAt, _count }) => {
    return { id, email, role, createdAt, joined: role === "owner" || _count.accounts > 0 };
  });
  return { users, hasMore };
}

/** Invites a user. Someone who was removed comes back as the same user, with their chats. */
export async function inviteUser(actor: Actor, { email, role }: z.output<typeof invitation>) {
  requireAdmin(actor, "invite people");
  requireRankOver(actor, role);
  return db().$transaction(async (tx) => {
    const made = await tx.user.createMany({
      data: { id: newId("usr"), name: email, email, role },
      skipDuplicates: true,
    });
    const user = await tx.user.findUniqueOrThrow({ where: { email } });
    if (made.count === 0) {
      if (!user.removedAt) throw new SluiceError("conflict", `${email} is in the team already. Make them a new link.`);
      requireRankOver(actor, user.role);
      await tx.user.update({ where: { email }, data: { role, removedAt: null } });
    }
    const link = await makePasswordLink(tx, actor, user.id);
    await record(tx, actor, user, `invited as ${role}`);
    return { id: user.id, email, link };
  });
}

/** A new invitation, or a password reset link. The old password works until the link is used. */
export function createResetLink(actor: Actor, id: string) {
  return manage(actor, id, async (tx, user) => {
    const link = await makePasswordLink(tx, actor, id);
    await record(tx, actor, user, "given a password link");
    return { id, email: user.email, link };
  });
}

export function changeRole(actor: Actor, { id, role }: z.output<typeof roleChange>): Promise<void> {
  return manage(actor, id, async (tx, user) => {
    requireRankOver(actor, role);
    if (user.role === role) return;
    await tx.user.update({ where: { id }, data: { role } });
    await record(tx, actor, user, `made ${role}`);
  });
}

/** Revokes all of the user's access and stops their work. What they did stays in the audit log. */
export function removeUser(actor: Actor, id: string): Promise<void> {
  return manage(actor, id, async (tx, user) => {
    const where = { userId: id };
    await tx.user.update({ where: { id }, data: { removedAt: new Date() } });
    await tx.account.deleteMany({ where });
    await tx.passwordLink.deleteMany({ where });
    await tx.browserSession.deleteMany({ where });
    await tx.apiToken.deleteMany({ where });
    await tx.credential.deleteMany({ where });
    await stopWorkOf(tx, id, actor);
    await record(tx, actor, user, "removed");
  });
}

/** Runs `change` on a user whom the actor may manage, and whom nobody else changes meanwhile. */
async function manage<Value>(actor: Actor, id: string, change: (tx: Db, user: Actor) => Promise<Value>) {
  requireAdmin(actor, "manage the team");
  return db().$transaction(async (tx) => {
    const [user] = await tx.$queryRaw<Actor[]>`
      SELECT id, email, role FROM users WHERE id = ${storable(id)} AND removed_at IS NULL FOR NO KEY UPDATE`;
    if (!user) throw new SluiceError("not_found", "This person is not in the team. Reload the list.");
    requireRankOver(actor, user.role);
    return change(tx, user);
  });
}

function requireRankOver(actor: Actor, role: Role): void {
  if (outranks(actor.role, role)) return;
  const rule = role === "owner" ? "The owner's account can't be changed here." : "Only the owner can manage admins.";
  throw new SluiceError("forbidden", rule);
}

function record(tx: Db, actor: Actor, { id, email }: Actor, deed: string): Promise<void> {
  return recordChange(tx, { userId: actor.id, subject: "user", id, name: email, deed });
}
