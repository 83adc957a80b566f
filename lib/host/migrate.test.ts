import { Client } from "pg";
import { expect, test, vi } from "vitest";
import { pool } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { migrate } from "./migrate";
import { readMigrations } from "./prisma-files";
import { unmigratedSql } from "./schema-engine";
import { settings } from "./settings";

useDatabase();

test("the migrations cover the whole schema (if not: npm run migration -- NAME)", async () => {
  expect(await unmigratedSql(settings().databaseUrl)).toBeUndefined();
});

test("two processes that start together on an empty database apply each migration once", async () => {
  await pool().query("CREATE DATABASE empty");
  const url = new URL("/empty", settings().databaseUrl).href;

  await Promise.all([migrate(url), migrate(url)]);

  const client = new Client(url);
  await client.connect();
  const applied = await client.query("SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1");
  const jobs = await client.query("SELECT * FROM graphile_worker.jobs");
  await client.end();
  expect(applied.rows).toEqual(readMigrations().map(({ name }) => ({ name })));
  expect(jobs.rows).toEqual([]);
});

test("the schema engine still works after Sluice's modules have been loaded again", async () => {
  await migrate(settings().databaseUrl);
  vi.resetModules();
  // As between two test files. An engine that was recorded here would now be instantiated a second time.
  delete globalThis[Symbol.for("sluice.schema-engine")];
  const reloaded = await import("./schema-engine");

  expect(await reloaded.unmigratedSql(settings().databaseUrl)).toBeUndefined();
});

test("a wrong password is named, with the setting to check", async () => {
  const url = new URL(settings().databaseUrl);
  url.password = "wrong";

  await expect(migrate(url.href)).rejects.toThrow(/password authentication failed.*Check DATABASE_URL/);
});
