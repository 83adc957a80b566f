import { z } from "zod";
import type { AuditRow } from "@/lib/core/audit/entry";
import { type AuditFilter, auditFilter } from "@/lib/core/audit/filter";
import { SluiceError } from "@/lib/core/errors";
import { storable } from "@/lib/core/text";
import type { Actor } from "@/lib/services/accounts/actor";
import { type AuditCursor, findEntries, findEntry } from "@/lib/store/audit/entries";
import { withNames } from "@/lib/store/audit/names";
import { db } from "@/lib/store/db";

export const entryPlace = z.object({
  streamId: z.string().max(200).transform(storable),
  seq: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1),
});

const cursor = z
  .string()
  .transform((text) => text.split("/"))
  .transform(([at, streamId, seq]): unknown => ({ at, streamId, seq }))
  .pipe(entryPlace.extend({ at: z.iso.datetime("Pass the `next` of an earlier answer.") }));

export const auditQuery = auditFilter.extend({
  before: cursor.optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

/** Newest first. `next` is the `before` of the following page, which new entries don't shift. */
export async function listEntries(actor: Actor, { before, limit, ...filter }: z.output<typeof auditQuery>) {
  const found = await findEntries(await visibleTo(actor, filter), limit + 1, before);
  const entries = await withNames(found.slice(0, limit));
  const last: AuditCursor | undefined = found.length > limit ? entries.at(-1) : undefined;
  return { entries, next: last ? `${last.at}/${last.streamId}/${last.seq}` : null };
}

/** Narrows a filter to what the actor may see. Its `user` may be an address. */
export async function visibleTo(actor: Actor, filter: AuditFilter): Promise<AuditFilter> {
  const { user } = filter;
  if (actor.role === "member") {
    if (user && user !== actor.id && user.toLowerCase() !== actor.email.toLowerCase())
      throw new SluiceError("forbidden", "Only an admin can see another user's entries. Remove the user filter.");
    return { ...filter, user: actor.id };
  }
  const named = user ? await db().user.findUnique({ where: { email: user.toLowerCase() } }) : null;
  return { ...filter, user: named?.id ?? user };
}

export async function entryOf(actor: Actor, { streamId, seq }: z.output<typeof entryPlace>): Promise<AuditRow> {
  const row = await findEntry(streamId, seq);
  if (!row || (actor.role === "member" && row.userId !== actor.id))
    throw new SluiceError("not_found", "There is no such entry. Its chat or run may have been deleted.");
  return row;
}
