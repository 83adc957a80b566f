import { type Attachment, describeAttachment } from "@/lib/core/attachment";
import type { Db } from "@/lib/store/db";
import { idFor } from "@/lib/store/id-for";

export interface NamedBytes {
  name: string;
  content: Buffer;
}

export type StoredFile = Attachment & NamedBytes;

interface AttachmentPlace {
  userId: string;
  /** The attachment is erased together with this stream. */
  streamId: string;
  key: string;
}

/** The file stored under this key. `make` runs only if there is none yet. */
export async function attachOnce(
  db: Db,
  { key, ...place }: AttachmentPlace,
  make: () => Promise<NamedBytes>,
): Promise<StoredFile> {
  const id = idFor("att", key);
  const stored = await findAttachment(db, place.userId, id);
  if (stored) return stored;
  const { name, content } = await make();
  const row = { id, name, size: content.length };
  await db.attachment.createMany({
    data: { ...row, ...place, content: new Uint8Array(content) },
    skipDuplicates: true,
  });
  return { ...describeAttachment(row), content };
}

export async function findAttachment(db: Db, userId: string, id: string): Promise<StoredFile | undefined> {
  const row = await db.attachment.findFirst({ where: { id, userId } });
  return row ? { ...describeAttachment(row), content: Buffer.from(row.content) } : undefined;
}
