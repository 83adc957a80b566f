import type { Role } from "@/lib/core/roles";
import type { Approvers } from "@/lib/core/spec/approvers";
import type { Db } from "@/lib/store/db";
import type { Approval, Prisma } from "@/lib/store/generated/client";
import { publishUpdate } from "@/lib/store/live";

/** Stands for the admins and the owner in the `approvers` column. No address can be mistaken for it. */
const admins = "admins";

export function approversColumn(approvers: Approvers | undefined): string[] {
  return approvers === "admins" ? [admins] : (approvers ?? []);
}

export function approversIn(column: string[]): Approvers | null {
  if (column.length === 0) return null;
  return column.includes(admins) ? "admins" : column;
}

/** Picks the approvals that this user may see and answer now. */
export function pendingFor({ id, email, role }: { id: string; email: string; role: Role }): Prisma.ApprovalWhereInput {
  const names = role === "member" ? [email.toLowerCase()] : [email.toLowerCase(), admins];
  return {
    expiresAt: { gt: new Date() },
    OR: [{ userId: id, approvers: { isEmpty: true } }, { approvers: { hasSome: names } }],
  };
}

/** The ids of the users that `approvers` names, other than those who were removed. */
export async function findApprovers(db: Db, approvers: Approvers): Promise<string[]> {
  const among: Prisma.UserWhereInput =
    approvers === "admins" ? { role: { not: "member" } } : { email: { in: approvers, mode: "insensitive" } };
  const users = await db.user.findMany({ where: { ...among, removedAt: null }, select: { id: true } });
  return users.map(({ id }) => id);
}

/** Tells the open pages of the asker and the approvers that an approval was requested or closed. */
export async function announceApproval(
  db: Db,
  { id, userId, approvers: column }: Pick<Approval, "id" | "userId" | "approvers">,
  { isNew = false } = {},
): Promise<void> {
  const approvers = approversIn(column);
  const deciders = approvers ? await findApprovers(db, approvers) : [userId];
  for (const each of new Set([userId, ...deciders])) {
    const approvalId = isNew && deciders.includes(each) ? id : undefined;
    await publishUpdate(db, `user:${each}`, { type: "inbox", approvalId });
  }
}
