import { EventEmitter, once } from "node:events";
import { Logger, runTaskList } from "graphile-worker";
import { expect, test } from "vitest";
import { closeDb, pool } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { queuePool } from "./queue-pool";

useDatabase();

test("a queue that loses its connection and stops as it begins to listen throws nothing", async () => {
  const events = new EventEmitter();
  let releases = 0;
  events.on("pool:listen:release", () => releases++);
  const options = { events, noHandleSignals: true, logger: new Logger(() => () => {}) };
  const jobs = runTaskList(options, { nothing() {} }, queuePool());

  const [{ client }] = await once(events, "pool:listen:success");
  client.connection.stream.pause();
  const stopped = jobs.gracefulShutdown();
  await expect.poll(() => releases).toBe(1);
  client.connection.stream.destroy();
  await stopped;

  await expect.poll(() => releases).toBe(2);
  await expect.poll(() => pool().totalCount - pool().idleCount).toBe(0);
});

test("a connection that is asked for after the pool has closed gives an error, and nothing to release", async () => {
  const closed = queuePool();
  await closeDb();

  const [error, client, release] = await new Promise((resolve) => closed.connect((...answer) => resolve(answer)));

  expect([error.message, client, release]).toEqual([
    expect.stringContaining("after calling end"),
    undefined,
    undefined,
  ]);
});
