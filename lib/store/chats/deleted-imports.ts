import type { Db } from "@/lib/store/db";

interface Transcript {
  clientKey: string;
  transcriptId: string;
}

/**
 * Records the transcripts of imported sessions that are being deleted, so that the next import doesn't bring them back.
 */
export async function recordDeletedImports(tx: Db, sessionIds: string[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO deleted_imports (client_key, transcript_id)
    SELECT client_key, transcript_id FROM sessions WHERE id = ANY(${sessionIds}::text[]) AND transcript_id IS NOT NULL
    ON CONFLICT DO NOTHING`;
}

export async function isDeletedImport(tx: Db, { clientKey, transcriptId }: Transcript): Promise<boolean> {
  const rows = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM deleted_imports WHERE client_key = ${clientKey} AND transcript_id = ${transcriptId}`;
  return rows.length > 0;
}
