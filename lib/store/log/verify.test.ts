import { afterEach, expect, test } from "vitest";
import { verifyAudit } from "@/lib/services/audit/verify";
import { deleteSession } from "@/lib/services/chats/sessions";
import { db, pool } from "@/lib/store/db";
import { bash, eventually, useSluice } from "@/test/chat";
import { verifyChain } from "./verify";

const sluice = useSluice();

async function history() {
  const chat = await sluice.chat();
  sluice.model.script(bash("printf 'a\\0b'"), bash("echo 1e400 é"));
  await chat.say();
  await eventually(() => db().stream.count({ where: { owner: { not: null } } })).toBe(0);
  await pool().query("CREATE TABLE kept_streams AS TABLE streams; CREATE TABLE kept_events AS TABLE events");
  return chat;
}

afterEach(() =>
  pool().query(`
    DELETE FROM streams; INSERT INTO streams TABLE kept_streams; INSERT INTO events TABLE kept_events;
    DROP TABLE kept_streams, kept_events`),
);

const at = (seq) => `stream_id = :id AND seq = ${seq}`;
const renumber = (where, to) =>
  `UPDATE events SET seq = -(${to}) WHERE stream_id = :id AND ${where}; UPDATE events SET seq = -seq WHERE seq < 0;`;
const copy = (from, to) =>
  `INSERT INTO events (stream_id, seq, type, at, data, hash) SELECT stream_id, ${to}, type, at, data, hash FROM events WHERE ${at(from)};`;

test.each([
  ["edited", 5, `UPDATE events SET data = replace(data::text, 'printf', 'echo')::json WHERE ${at(5)}`],
  ["edited", 2, `UPDATE events SET at = at + interval '1 ms' WHERE ${at(2)}`],
  ["edited", 7, `UPDATE events SET type = 'call.refused' WHERE ${at(7)}`],
  ["edited", 7, `UPDATE events SET entry = NULL WHERE ${at(7)}`],
  ["edited", 7, `UPDATE events SET terms = ts_delete(terms, 'printf') WHERE ${at(7)}`],
  ["removed", 6, `DELETE FROM events WHERE ${at(6)}`],
  ["removed", 1, `DELETE FROM events WHERE ${at(1)}`],
  ["inserted", 4, renumber("seq >= 4", "seq + 1") + copy(2, 4)],
  ["inserted", 99, copy(2, 99)],
  ["inserted", 0, copy(2, 0)],
  ["reordered", 5, renumber("seq IN (5, 6)", "11 - seq")],
  ["reordered", 3, renumber("seq IN (3, 9)", "12 - seq")],
  ["cut", 9, "DELETE FROM events WHERE stream_id = :id AND seq >= 9"],
  [
    "cut",
    9,
    `DELETE FROM events WHERE stream_id = :id AND seq >= 9; UPDATE streams SET seq = 8, hash = (SELECT hash FROM events WHERE ${at(8)}) WHERE id = :id`,
  ],
  ["missing", 1, "DELETE FROM events WHERE stream_id = :id"],
  ["missing", 1, "DELETE FROM streams WHERE id = :id"],
])("verification says %s at entry %i after: %s", async (problem, seq, sql) => {
  const chat = await history();
  expect(await verifyChain()).toEqual({ ok: true, entries: await db().event.count(), firstBad: null });

  await pool().query(sql.replaceAll(":id", `'${chat.id}'`));
  expect(await verifyChain()).toMatchObject({ ok: false, firstBad: { streamId: chat.id, seq, problem } });
});

test("an admin is shown the bad event, but no part of another person's chat that the log doesn't list", async () => {
  const chat = await history();
  await pool().query(`UPDATE events SET data = '{"text": "Changed"}' WHERE ${at(2)}`.replace(":id", `'${chat.id}'`));
  const badEventFor = async (actor) => (await verifyAudit(actor)).badEvent;
  expect(await badEventFor(sluice.owner)).toMatchObject({ type: "message.queued", data: '{"text": "Changed"}' });
  expect(await badEventFor({ id: "other", role: "admin" })).toMatchObject({ type: "message.queued", data: null });
});

test("the list of streams can't be removed to hide one", async () => {
  const chat = await history();
  await pool().query(`DELETE FROM streams WHERE id IN ('server', '${chat.id}')`);
  expect((await verifyChain()).firstBad).toMatchObject({ streamId: "server", problem: "missing" });
});

test("a deleted chat leaves a record, and the chain still verifies", async () => {
  const chat = await history();
  const entries = (await chat.log()).length + 2;
  await deleteSession(sluice.owner, chat.id);

  await eventually(() => db().event.findMany({ where: { type: "stream.erased" } })).toMatchObject([
    { data: { streamId: chat.id, userId: sluice.owner.id, cause: "deleted", entries } },
  ]);
  expect(await verifyChain()).toMatchObject({ ok: true });
});
