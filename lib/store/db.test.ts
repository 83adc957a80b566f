import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "pg";
import { expect, test } from "vitest";
import { settings } from "@/lib/host/settings";
import { useDatabase } from "@/test/database";
import { batchedLookup } from "./batched-lookup";
import { closeDb, db, pool, transaction } from "./db";
import { directQuery, sql } from "./direct-query";

useDatabase();

test("text is stored as UTF-8 and searched in any letter case", async () => {
  await db().app.create({ data: { id: "summer", name: "ÉTÉ 🌊", version: 1 } });

  const found = await db().app.findFirst({ where: { name: { contains: "été", mode: "insensitive" } } });

  expect(found?.name).toBe("ÉTÉ 🌊");
});

test("queries work again after Postgres drops the idle connections", async () => {
  await db().app.count();
  const admin = new Client(settings().databaseUrl);
  await admin.connect();
  await admin.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'sluice'");
  await admin.end();
  await expect.poll(() => pool().totalCount).toBe(0);

  expect(await db().stream.count()).toBe(0);
});

test("closing waits until every connection has ended, so that Postgres can be stopped next", async () => {
  const connections = await Promise.all([pool().connect(), pool().connect()]);
  let ended = 0;
  for (const connection of connections) connection.once("end", () => ended++).release();

  await closeDb();

  expect(ended).toBe(2);
});

test("code that is called inside a transaction queries through it, even with a client that it kept", async () => {
  const kept = db();
  const backendOf = (client) => client.$queryRaw`SELECT pg_backend_pid()`;

  await db().$transaction(async (tx) => {
    expect(await backendOf(db())).toEqual(await backendOf(tx));
    expect(await backendOf(kept)).toEqual(await backendOf(tx));
    await expect(db().$transaction(backendOf)).rejects.toThrow("second connection");
    expect(pool).toThrow("second connection");
  });
});

test("a direct query is part of its transaction, and is refused once that has ended or timed out", async () => {
  const insert = (client, id) => directQuery(client, sql`INSERT INTO streams (id, hash) VALUES (${id}, '')`);
  const undone = transaction(async (tx) => {
    await insert(tx, "given");
    await insert(db(), "enclosing");
    throw new Error("Undo");
  });
  await expect(undone).rejects.toThrow("Undo");

  const { tx: ended } = await transaction(async (tx) => ({ tx }));
  await expect(insert(ended, "ended")).rejects.toThrow("has ended");
  const late = transaction((tx) => sleep(100).then(() => insert(tx, "late")), { timeout: 20 });
  await expect(late).rejects.toThrow("has ended");
  expect(await db().stream.count()).toBe(0);
});

test("work that outlives its transaction goes back to the pool", async () => {
  let later;
  let end;
  await db().$transaction(async () => {
    later = new Promise((resolve) => {
      end = resolve;
    }).then(() => db().stream.count());
  });
  end();

  expect(await later).toBe(0);
});

test("transactions and queries that wait on a locked table leave connections for others", async () => {
  const locker = new Client(settings().databaseUrl);
  await locker.connect();
  await locker.query("BEGIN; LOCK workspace_files");
  const waiting = Array.from({ length: 30 }, () => [
    db().$transaction((tx) => tx.workspaceFile.count()),
    db().workspaceFile.count().then(Number),
  ]).flat();
  const waiters = async () => (await locker.query("SELECT FROM pg_locks WHERE NOT granted")).rowCount;
  await expect.poll(waiters, { timeout: 20_000 }).toBeGreaterThanOrEqual(10);

  expect(await db().stream.count()).toBe(0);
  expect(await db().$transaction((tx) => tx.stream.count())).toBe(0);

  await locker.end();
  expect(await Promise.all(waiting)).toEqual(Array(60).fill(0));
});

test("lookups that arrive together share a statement, and none is answered from an earlier one", async () => {
  const batches = [];
  const findApp = batchedLookup((ids) => {
    batches.push(ids);
    return sql`SELECT id AS key, name FROM apps WHERE id = ANY(${ids})`;
  });
  await db().app.createMany({ data: ["one", "two"].map((id) => ({ id, name: `App ${id}`, version: 1 })) });

  const found = await Promise.all(["two", "none", "one", "two"].map(findApp));
  await db().app.update({ where: { id: "one" }, data: { name: "Renamed" } });

  expect(found).toEqual([{ name: "App two" }, undefined, { name: "App one" }, { name: "App two" }]);
  expect(batches).toEqual([["two", "none", "one"]]);
  expect(await findApp("one")).toEqual({ name: "Renamed" });
});

test("a lookup in a transaction sees its writes, and one beside it doesn't", async () => {
  const findApp = batchedLookup((ids) => sql`SELECT id AS key, name FROM apps WHERE id = ANY(${ids})`);
  let onWritten;
  const outside = new Promise((resolve) => (onWritten = resolve)).then(() => findApp("unsaved"));

  const found = await transaction(async (tx) => {
    await tx.app.create({ data: { id: "unsaved", name: "Unsaved", version: 1 } });
    onWritten();
    return Promise.all([findApp("unsaved"), outside]);
  });

  expect(found).toEqual([{ name: "Unsaved" }, undefined]);
});

test("no connection compiles its queries", async () => {
  expect(await db().$queryRaw`SHOW jit`).toEqual([{ jit: "off" }]);
});
