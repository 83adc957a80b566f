import { createHmac } from "node:crypto";
import { settings } from "@/lib/host/settings";
import { db } from "@/lib/store/db";
import { directQuery, sql } from "@/lib/store/direct-query";
import { seal, unseal } from "@/lib/store/settings/seal";

/** A secret's value as it was when a chat used it, and the placeholder to show in its place. */
export interface UsedSecret {
  value: string;
  placeholder: string;
}

/** Keeps the value, encrypted, for as long as the chat exists. */
export async function rememberSecret(sessionId: string, { value, placeholder }: UsedSecret): Promise<void> {
  const fingerprint = createHmac("sha256", settings().secret).update(`used secret ${value}`).digest("hex");
  await db().$executeRaw`
    INSERT INTO used_secrets (session_id, workdir, fingerprint, placeholder, sealed_value)
    SELECT id, workdir, ${fingerprint}, ${placeholder}, ${seal(value, fingerprint)} FROM sessions WHERE id = ${sessionId}
    ON CONFLICT DO NOTHING`;
}

/** The secrets that a chat has used, and those of other chats that could have left them in its working directory. */
export async function usedSecretsOf(session: { id: string; workdir: string | null }): Promise<UsedSecret[]> {
  const rows = await directQuery<{ fingerprint: string; placeholder: string; sealed: Uint8Array }>(
    db(),
    sql`
    SELECT DISTINCT ON (fingerprint) fingerprint, placeholder, sealed_value AS sealed FROM used_secrets
    WHERE session_id = ${session.id} OR workdir = ${session.workdir}`,
  );
  return rows.flatMap(({ fingerprint, placeholder, sealed }) => {
    // A value that was sealed under an earlier SLUICE_SECRET can't be read.
    const value = unseal(sealed, fingerprint);
    return value === undefined ? [] : [{ value, placeholder }];
  });
}
