import { joinTerms } from "@/lib/store/audit/terms";
import { type Db, db } from "@/lib/store/db";
import { linkOf, sealOf } from "./chain";
import { serverStream } from "./streams";

interface BadEntry {
  streamId: string;
  seq: number;
  problem: "edited" | "removed" | "inserted" | "reordered" | "cut" | "missing";
  message: string;
}

export interface Verification {
  ok: boolean;
  /** How many entries were verified before the first bad one. */
  entries: number;
  firstBad: BadEntry | null;
}

interface Entry {
  streamId: string;
  seq: number;
  type: string;
  at: Date;
  json: string;
  entry: string | null;
  terms: string[] | null;
  hash: Uint8Array;
  /** The stream's own row, if it has one. */
  lastSeq: number | null;
  lastSeal: Uint8Array | null;
}

const descriptions = {
  edited: "is not as it was written",
  removed: "has been removed",
  inserted: "was not written by Sluice",
  reordered: "is out of order",
  cut: "and whatever followed it have been cut off",
  missing: "and the rest of its stream are missing",
};

/** Checks every link of every stream, on one snapshot and a page at a time. */
export function verifyChain(): Promise<Verification> {
  return db().$transaction(verify, { isolationLevel: "RepeatableRead", timeout: 24 * 3_600_000 });
}

async function verify(tx: Db): Promise<Verification> {
  let entries = 0;
  const failed = (streamId: string, seq: number, problem: BadEntry["problem"]): Verification => {
    const message = `Entry ${seq} of ${streamId} ${descriptions[problem]}.`;
    return { ok: false, entries, firstBad: { streamId, seq, problem, message } };
  };
  let last: Entry | undefined;
  const isWhole = ({ streamId, seq, hash, lastSeq, lastSeal }: Entry) =>
    seq === lastSeq && lastSeal && sealOf(streamId, hash).equals(lastSeal);

  for await (const entry of eachEntry(tx)) {
    const { streamId } = entry;
    const before = last?.streamId === streamId ? last : undefined;
    if (last && !before && !isWhole(last)) return failed(last.streamId, last.seq + 1, "cut");

    const seq = (before?.seq ?? 0) + 1;
    const seal = sealOf(streamId, before?.hash);
    if (entry.seq !== seq || !matchesHash(entry, seal, seq)) {
      const problem = await diagnose(tx, entry, seal, seq);
      return failed(streamId, problem === "inserted" ? entry.seq : seq, problem);
    }
    entries += 1;
    last = entry;
  }
  if (last && !isWhole(last)) return failed(last.streamId, last.seq + 1, "cut");

  const missing = await firstMissingStream(tx);
  return missing ? failed(missing, 1, "missing") : { ok: true, entries, firstBad: null };
}

/** Whether the entry is the one that was written at `seq`, whatever number it has now. */
function matchesHash({ type, at, json, entry, terms, hash }: Entry, seal: Uint8Array, seq: number): boolean {
  const audit = { entry: entry ?? undefined, terms: joinTerms(terms ?? []) };
  return linkOf(seal, { seq, type, at: at.toISOString(), json, ...audit }).equals(hash);
}

/** Works out how the stream was changed, by searching the rest of it for the entry that belongs at `seq`. */
async function diagnose(tx: Db, found: Entry, seal: Uint8Array, seq: number): Promise<BadEntry["problem"]> {
  const { streamId, lastSeal } = found;
  if (found.seq < seq || (lastSeal && Buffer.from(seal).equals(lastSeal))) return "inserted";
  if (matchesHash(found, seal, seq)) return "edited";

  let isLater = false;
  let isGenuine = false;
  for await (const other of eachEntry(tx, found)) {
    if (other.streamId !== streamId) break;
    isLater ||= matchesHash(other, seal, seq);
    // If `found` was only moved, it still chains to `other`, the entry that it first followed. Its first number was
    // then `seq + 1`, or the number that `other` has now, or one more than that.
    const next = sealOf(streamId, other.hash);
    isGenuine ||= [seq + 1, other.seq, other.seq + 1].some((place) => matchesHash(found, next, place));
    if (isLater && isGenuine) return "reordered";
  }
  return isLater ? "inserted" : found.seq > seq ? "removed" : "edited";
}

async function* eachEntry(
  tx: Db,
  after: Pick<Entry, "streamId" | "seq"> = { streamId: "", seq: 0 },
): AsyncGenerator<Entry> {
  for (let from: typeof after | undefined = after; from; ) {
    const page: Entry[] = await tx.$queryRaw`
      SELECT e.stream_id AS "streamId", e.seq, e.type, e.at, e.data::text AS json, e.entry::text, e.hash,
        tsvector_to_array(e.terms) AS terms, s.seq AS "lastSeq", s.hash AS "lastSeal"
      FROM (
        SELECT * FROM events WHERE (stream_id, seq) > (${from.streamId}, ${from.seq}) ORDER BY stream_id, seq LIMIT 250
      ) e LEFT JOIN streams s ON s.id = e.stream_id
      ORDER BY e.stream_id, e.seq`;
    yield* page;
    from = page.at(-1);
  }
}

/** The server's own stream lists each stream that was opened and each that was erased. The rest must be there. */
async function firstMissingStream(tx: Db): Promise<string | undefined> {
  const [missing] = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT data ->> 'streamId' AS id FROM events WHERE stream_id = ${serverStream} AND type = 'stream.opened'
      EXCEPT SELECT data ->> 'streamId' FROM events WHERE stream_id = ${serverStream} AND type = 'stream.erased'
      UNION SELECT id FROM streams
      UNION SELECT ${serverStream} WHERE EXISTS (SELECT FROM streams) OR EXISTS (SELECT FROM app_versions)
    ) expected
    WHERE NOT EXISTS (SELECT FROM events WHERE stream_id = expected.id)
    ORDER BY id LIMIT 1`;
  return missing?.id;
}
