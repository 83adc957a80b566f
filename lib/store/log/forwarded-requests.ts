import { SluiceError } from "@/lib/core/errors";
import { jsonText, readJsonText } from "@/lib/core/json";
import { type Db, db } from "@/lib/store/db";
import { seal, unseal } from "@/lib/store/settings/seal";
import { post } from "./streams";

/**
 * Passes an outside agent's request to whichever process holds its stream, and gives the number of the event that
 * announces it. The request has not been redacted yet, so it stays out of the log, and is encrypted while it waits.
 * `tx` must be a transaction.
 */
export async function forwardRequest(tx: Db, streamId: string, forwardId: string, request: object): Promise<number> {
  const sealed = seal(jsonText(request), forwardId);
  await tx.forwardedRequest.create({ data: { id: forwardId, streamId, sealed }, select: { id: true } });
  return post(tx, streamId, { type: "client.forwarded", data: { forwardId } });
}

export async function readForwarded<Request>(forwardId: string): Promise<Request> {
  const row = await db().forwardedRequest.findUnique({ where: { id: forwardId } });
  const text = row && unseal(row.sealed, forwardId);
  if (text) return readJsonText<Request>(text);
  throw new SluiceError("failed", "A forwarded request could not be read. Give every process the same SLUICE_SECRET.");
}

export async function deleteForwarded(tx: Db, forwardId: string): Promise<void> {
  await tx.forwardedRequest.deleteMany({ where: { id: forwardId } });
}
