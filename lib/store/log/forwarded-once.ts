import { createHmac } from "node:crypto";
import { newId } from "@/lib/core/ids";
import { isObject, type JsonObject } from "@/lib/core/json";
import { settings } from "@/lib/host/settings";
import { type Db, db } from "@/lib/store/db";
import { lockName } from "@/lib/store/locks";
import { forwardRequest } from "./forwarded-requests";

/** A forwarded request. Its events are numbered above `after`. */
type Forwarded = { requestId: string; after: number };

/**
 * Forwards a request once for each `key`. A repeat returns the first request, or nothing if its `contents` were
 * different.
 */
export function forwardOnce(
  streamId: string,
  key: string,
  request: object,
  contents: JsonObject,
): Promise<Forwarded | undefined> {
  const id = { streamId, key: hashOf(key) };
  const digest = hashOf(contents);
  return db().$transaction(async (tx) => {
    await lockName(tx, `${streamId} ${id.key}`);
    const first = await tx.requestKey.findUnique({ where: { streamId_key: id } });
    if (first) return first.digest === digest ? first : undefined;
    const requestId = newId("req");
    const after = await forwardRequest(tx, streamId, requestId, request);
    return tx.requestKey.create({ data: { ...id, digest, requestId, after } });
  });
}

export async function findForwarded(streamId: string, key: string): Promise<Forwarded | null> {
  return db().requestKey.findUnique({ where: { streamId_key: { streamId, key: hashOf(key) } } });
}

/** The request with this `key`, for a sender that may repeat one after its session has ended and another has begun. */
export function findInAnyStream(client: Db, key: string) {
  return client.requestKey.findFirst({ where: { key: hashOf(key) } });
}

/** Runs `send` unless some stream has had a request with the same `key`, in which case it returns that one. */
export function onceInAnyStream(key: string, send: (tx: Db) => Promise<Forwarded & { streamId: string }>) {
  return db().$transaction(async (tx) => {
    await lockName(tx, key);
    const first = await findInAnyStream(tx, key);
    return first ?? tx.requestKey.create({ data: { ...(await send(tx)), key: hashOf(key), digest: "" } });
  });
}

/**
 * The hash is an HMAC, since a request may hold a secret that is short enough to guess. The order of an object's keys
 * is ignored.
 */
function hashOf(value: string | JsonObject): string {
  const text = JSON.stringify(value, (_, part) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
  return createHmac("sha256", settings().secret).update(text).digest("base64url");
}
