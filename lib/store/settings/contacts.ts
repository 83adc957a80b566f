import type { ContactDetails, ContactProviders, ProviderKind } from "@/lib/core/contact";
import type { Db } from "@/lib/store/db";
import { seal, unseal } from "./seal";

/** `secret` is empty where there is none, and undefined where it can no longer be decrypted. */
type StoredProvider<Kind extends ProviderKind> = ContactProviders[Kind] & { secret: string | undefined };

export async function contactOf(db: Db, userId: string): Promise<ContactDetails> {
  const contact = await db.contact.findUnique({ where: { userId } });
  const email = contact?.email ?? (await db.user.findUniqueOrThrow({ where: { id: userId } })).email;
  return { email, phone: contact?.phone ?? null };
}

const keyOf = (kind: ProviderKind) => `provider.${kind}`;
/**
 * The label that a secret is encrypted under. It includes the address, so the secret can't be decrypted for another
 * one.
 */
const labelOf = (kind: ProviderKind, url: string) => JSON.stringify([keyOf(kind), url]);

export async function readProvider<Kind extends ProviderKind>(
  db: Db,
  kind: Kind,
): Promise<StoredProvider<Kind> | undefined> {
  const row = await db.preference.findUnique({ where: { key: keyOf(kind) } });
  if (!row) return undefined;
  const { fields, sealed } = row.value as { fields: ContactProviders[Kind]; sealed: string };
  return { ...fields, secret: sealed && unseal(Buffer.from(sealed, "base64"), labelOf(kind, fields.url)) };
}

export async function writeProvider(
  db: Db,
  kind: ProviderKind,
  fields: ContactProviders[ProviderKind],
  secret: string,
) {
  const key = keyOf(kind);
  const value = { fields, sealed: secret && Buffer.from(seal(secret, labelOf(kind, fields.url))).toString("base64") };
  await db.preference.upsert({ where: { key }, create: { key, value }, update: { value } });
}

export async function removeProvider(db: Db, kind: ProviderKind): Promise<void> {
  await db.preference.deleteMany({ where: { key: keyOf(kind) } });
}
