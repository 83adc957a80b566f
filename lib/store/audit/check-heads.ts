import { db } from "@/lib/store/db";
import { serverStream } from "@/lib/store/log/streams";

/** What a line that was posted to `SLUICE_AUDIT_URL` says of its stream: the hash that the event at `seq` had. */
export interface ChainHead {
  streamId: string;
  seq: number;
  head: string;
}

export interface HeadsCheck {
  /**
   * `matched` counts the hashes that the database still has, and `erased` those whose stream has a recorded erasure.
   */
  matched: number;
  erased: number;
  /** One message for each stream that has changed, about the first entry that differs. */
  problems: string[];
}

const atOnce = 1000;

/** Compares the database with heads that were kept outside it. They may be in any order, and may repeat. */
export async function checkHeads(heads: AsyncIterable<ChainHead>): Promise<HeadsCheck> {
  const counts = { matched: 0, erased: 0 };
  const problems = new Map<string, { seq: number; message: string }>();
  const erasures = new Erasures();

  async function check(batch: ChainHead[]): Promise<void> {
    const stored = await readStored(batch);
    // Read second, so that a stream that is erased during the check is not taken for missing.
    await erasures.catchUp();
    for (const [index, { streamId, seq, head }] of batch.entries()) {
      const { hash, hasStream } = stored[index] ?? {};
      const erasedThrough = erasures.lastSeqOf.get(streamId);
      if (hash === head) counts.matched += 1;
      else if (!hasStream && seq <= (erasedThrough ?? 0)) counts.erased += 1;
      else if (seq < (problems.get(streamId)?.seq ?? Number.POSITIVE_INFINITY)) {
        const isMissing = !hasStream && erasedThrough === undefined;
        const problem = descriptions[hash ? "replaced" : isMissing ? "missing" : "cut"];
        problems.set(streamId, { seq, message: `Entry ${seq} of ${streamId} ${problem}.` });
      }
    }
  }

  const batch: ChainHead[] = [];
  for await (const head of heads) if (batch.push(head) === atOnce) await check(batch.splice(0));
  await check(batch);
  return { ...counts, problems: [...problems.values()].map(({ message }) => message) };
}

const descriptions = {
  replaced: "is not the one that was sent: its stream has been rewritten at or before it",
  cut: "was sent, but has been cut from its stream",
  missing: "was sent, but its stream is gone and no erasure is recorded",
};

function readStored(heads: ChainHead[]) {
  return db().$queryRaw<{ hash: string | null; hasStream: boolean }[]>`
    SELECT (SELECT encode(hash, 'hex') FROM events WHERE stream_id = sent.stream_id AND seq = sent.seq) AS hash,
      (SELECT true FROM streams WHERE id = sent.stream_id) AS "hasStream"
    FROM unnest(${heads.map(({ streamId }) => streamId)}::text[], ${heads.map(({ seq }) => seq)}::int[])
      WITH ORDINALITY AS sent (stream_id, seq, place)
    ORDER BY place`;
}

/** The erasures that the server's stream records, each with the number of the last event that its stream had. */
class Erasures {
  readonly lastSeqOf = new Map<string, number>();
  private readThrough = 0;

  async catchUp(): Promise<void> {
    const through = (await db().stream.findUnique({ where: { id: serverStream } }))?.seq ?? 0;
    const found = await db().$queryRaw<{ streamId: string; entries: number }[]>`
      SELECT data ->> 'streamId' AS "streamId", (data ->> 'entries')::int AS entries FROM events
      WHERE stream_id = ${serverStream} AND seq > ${this.readThrough} AND seq <= ${through} AND type = 'stream.erased'`;
    for (const { streamId, entries } of found) this.lastSeqOf.set(streamId, entries);
    this.readThrough = through;
  }
}
