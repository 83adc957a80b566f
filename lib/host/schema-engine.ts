import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import type { MigrationList, SchemaEngine } from "@prisma/schema-engine-wasm";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { migrationsFolder, readMigrations, readSchemaFiles } from "./prisma-files";
import { schemaAdapter } from "./schema-adapter";

// Prisma's CLI migrates with a native engine that it downloads. This is the same engine, as WebAssembly from npm.

const filters = { externalTables: [], externalEnums: [] };

export async function applyMigrations(url: string): Promise<void> {
  await withEngine(url, (engine) => engine.applyMigrations({ migrationsList: migrationList(), filters }));
}

/** The SQL for what the schema has and the migrations lack, if anything. Works in a scratch database beside `url`. */
export async function unmigratedSql(url: string): Promise<string | undefined> {
  const { exitCode, stdout } = await withEngine(url, (engine) =>
    engine.diff({
      from: { tag: "migrations", ...migrationList() },
      to: { tag: "schemaDatamodel", files: readSchemaFiles() },
      script: true,
      exitCode: true,
      filters,
    }),
  );
  return exitCode === 0 ? undefined : (stdout ?? undefined);
}

async function withEngine<T>(url: string, work: (engine: SchemaEngine) => Promise<T>): Promise<T> {
  await instantiateOnce();
  const adapter = schemaAdapter(url);
  try {
    const datamodels = readSchemaFiles().map((file): [string, string] => [file.path, file.content]);
    return await work(await bindings.SchemaEngine.new({ datamodels }, () => {}, adapter.factory));
  } finally {
    await adapter.close();
  }
}

/**
 * The bindings hold on to one instance's memory and pointers, so giving them a second instance corrupts it. This module
 * can be loaded again while they stay loaded, as it is for each test file, so the instance is recorded under them.
 */
function instantiateOnce(): Promise<void> {
  const owner: typeof bindings.SchemaEngine & { instantiated?: Promise<void> } = bindings.SchemaEngine;
  owner.instantiated ??= instantiate();
  return owner.instantiated;
}

async function instantiate(): Promise<void> {
  const folder = path.dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
  const code = await readFile(path.join(folder, "schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(code, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
}

function migrationList(): MigrationList {
  return {
    baseDir: migrationsFolder,
    lockfile: { path: "migration_lock.toml", content: 'provider = "postgresql"\n' },
    shadowDbInitScript: "",
    migrationDirectories: readMigrations().map(({ name, sql }) => ({
      path: name,
      migrationFile: { path: "migration.sql", content: { tag: "ok", value: sql } },
    })),
  };
}
