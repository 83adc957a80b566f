import { db, silenceAllowedMs } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";

/** From now on, erasing a stream keeps a copy of its unsent entries, whichever process does it. */
export async function enableSending(): Promise<void> {
  await db().auditSender.createMany({ data: {}, skipDuplicates: true });
}

const fromNow = (ms: number) => `${ms} milliseconds`;

/** Makes `owner` the one sender, if no other is and the pause is over. Returns how many attempts in a row have failed. */
export async function claimSending(owner: string): Promise<{ failures: number } | undefined> {
  const [claimed] = await db().$queryRaw<{ failures: number }[]>`
    INSERT INTO audit_sender (owner, due_at) VALUES (${owner}, now() + ${fromNow(silenceAllowedMs)}::interval)
    ON CONFLICT (id) DO UPDATE SET owner = excluded.owner, due_at = excluded.due_at WHERE audit_sender.due_at <= now()
    RETURNING failures`;
  return claimed;
}

/** Keeps other senders out for `ms` from now. False if one of them has already taken over. */
export async function holdSending(owner: string, ms = silenceAllowedMs): Promise<boolean> {
  const held = await db().$executeRaw`
    UPDATE audit_sender SET due_at = now() + ${fromNow(ms)}::interval WHERE owner = ${owner}`;
  return held > 0;
}

/** Records that the receiver has accepted a batch or, with `error`, that an attempt has failed. */
export async function recordAttempt(owner: string, error?: string): Promise<void> {
  const data = error ? { error, failures: { increment: 1 } } : { error: null, failures: 0, sentAt: new Date() };
  await db().auditSender.updateMany({ where: { owner }, data });
}

/** Forgets what has been sent, and deletes the copies of erased entries. Returns how many of those there were. */
export function resetSending(): Promise<number> {
  return db().$transaction(async (tx) => {
    await tx.auditSender.deleteMany();
    await tx.auditCursor.deleteMany();
    const { count } = await tx.unsentEntry.deleteMany();
    const note = count > 0 ? `erased entries that were never sent: ${count}` : undefined;
    await recordChange(tx, { subject: "setting", id: "audit stream", deed: "reset", note });
    return count;
  });
}
