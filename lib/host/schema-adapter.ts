import { randomUUID } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import {
  bindMigrationAwareSqlAdapterFactory,
  ColumnTypeEnum,
  type SqlDriverAdapter,
} from "@prisma/driver-adapter-utils";
import pg from "pg";

const { CHAR, TEXT } = pg.types.builtins;

/** How Prisma's schema engine reaches Postgres. `close` ends every connection that the engine opened. */
export function schemaAdapter(url: string) {
  const opened: SqlDriverAdapter[] = [];
  async function connect(target: string, afterwards?: () => Promise<unknown>) {
    const adapter = await openAdapter(target, afterwards);
    opened.push(adapter);
    return adapter;
  }

  const factory = bindMigrationAwareSqlAdapterFactory({
    provider: "postgres",
    adapterName: "@prisma/adapter-pg",
    connect: () => connect(url),
    // Given a URL, adapter-pg's own shadow database is the real one.
    async connectToShadowDb() {
      const name = `shadow_${randomUUID().replaceAll("-", "")}`;
      await runAlone(url, `CREATE DATABASE ${name}`);
      return connect(new URL(`/${name}`, url).href, () => runAlone(url, `DROP DATABASE ${name} WITH (FORCE)`));
    },
  });
  return { factory, close: () => Promise.all(opened.map((adapter) => adapter.dispose())) };
}

async function openAdapter(url: string, afterwards?: () => Promise<unknown>): Promise<SqlDriverAdapter> {
  const pool = new pg.Pool({ connectionString: url, max: 1 });
  const query = pool.query.bind(pool);

  // adapter-pg rejects the one-byte "char" type of Postgres's catalogs. Such columns are passed to it as text, and
  // their type is corrected in its result.
  const charColumns = new Set<string>();
  Object.assign(pool, {
    async query(config: pg.QueryConfig, values?: unknown[]) {
      const result = await query(config, values);
      for (const field of result.fields?.filter(({ dataTypeID }) => dataTypeID === CHAR) ?? []) {
        field.dataTypeID = TEXT;
        charColumns.add(field.name);
      }
      return result;
    },
  });

  const adapter = await new PrismaPg(pool).connect();
  const queryRaw = adapter.queryRaw.bind(adapter);
  adapter.queryRaw = async (statement) => {
    const result = await queryRaw(statement);
    result.columnNames.forEach((name, index) => {
      if (charColumns.has(name)) result.columnTypes[index] = ColumnTypeEnum.Character;
    });
    return result;
  };
  // adapter-pg's own `executeScript` splits on every semicolon. Sent whole, a migration is also one transaction.
  adapter.executeScript = async (sql) => {
    await adapter.executeRaw({ sql, args: [], argTypes: [] });
  };
  let disposal: Promise<unknown> | undefined;
  adapter.dispose = async () => {
    disposal ??= pool.end().then(afterwards);
    await disposal;
  };
  return adapter;
}

async function runAlone(url: string, sql: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}
