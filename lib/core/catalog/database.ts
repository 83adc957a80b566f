import { z } from "zod";
import { limits } from "@/lib/core/limits";
import { anyValue, field, valueMap } from "@/lib/core/spec/field";
import { withSpellings } from "@/lib/core/spec/spelling";
import { declareModule, declareTool } from "./tool";

/** The presets that limit what a connection may do, the strictest first. */
export const presets = ["readonly", "safe_write", "unrestricted"] as const;

const byRole = "can't be enforced by reading SQL. Remove it, and connect as a user that has only those rights.";
/** Policy keys that Sluice refuses, each with the error message that follows its name. */
export const unenforceable = { allowed_tables: byRole, blocked_tables: byRole };

const policy = withSpellings(
  z.strictObject({
    preset: field(
      "Preset",
      "`readonly` changes nothing, and `safe_write` changes rows but not the schema.",
      withSpellings(z.enum(presets), { synonyms: { read_only: "readonly", read_write: "safe_write" } }).default(
        "unrestricted",
      ),
      { aliases: ["mode"] },
    ),
    blocked_keywords: field("Blocked keywords", "Words that no statement may hold.", z.array(z.string()).default([])),
    max_rows: field("Most rows", "A longer result is cut.", z.int().min(1).max(limits.queryRows).default(1000)),
  }),
  { unknownKeys: "error", refused: unenforceable },
);

export type SqlRestrictions = z.output<typeof policy>;

const variable = z.string().regex(/^[A-Za-z_]\w*$/, "Give the name of a variable, not its value.");
const name = z.string().min(1).max(100);
const driver = withSpellings(z.enum(["sqlite", "postgresql", "postgres"]), { noun: "driver", unsupported: ["mysql"] });
const connection_id = field("Connection", "Needed only when there are several.", name.optional());
const paramAliases = { connection: "connection_id", sql: "query" };

const statement = {
  query: field("SQL", "One statement. Write `:p0`, `:p1` and so on where values go.", z.string().trim().min(1)),
  params: field(
    "Values",
    "A list for `:p0`, `:p1`, or a map for `:name`.",
    z.union([z.array(anyValue), valueMap]).default([]),
  ),
};

const rows = z.object({
  columns: field("Columns", "Their names, in order.", z.array(z.string())),
  rows: field("Rows", "Each by column name.", z.array(valueMap)),
  row_count: field("Row count", "How many rows were returned, or else changed.", z.number()),
  truncated: field("Truncated", "True when there were more rows than fit.", z.boolean()),
});

export type Rows = z.output<typeof rows>;

const connected = z.object({
  connection_id: field("Connection", "Its name.", z.string()),
  driver: field("Driver", "The kind of database.", z.string()),
  preset: field("Preset", "What it allows.", z.enum(presets)),
});

export const connect = declareTool({
  id: "database.connect",
  shortName: "DbConnect",
  description:
    "Opens a connection to a SQLite file in the working directory, or to Postgres, for the rest of this chat.",
  risk: "medium",
  effect: "outside",
  input: z.object({
    connection_id: field("Connection", "A name for it.", name),
    driver: field("Driver", "The kind of database.", driver),
    database: field("Database", "The SQLite file's path, or the Postgres database's name.", z.string().min(1)),
    host: field("Host", "For Postgres.", z.string().min(1).default("localhost")),
    port: field("Port", "For Postgres.", z.coerce.number().int().min(1).max(65_535).default(5432)),
    username: field("User", "For Postgres.", z.string().min(1).default("postgres")),
    password_env: field("Password variable", "The variable or secret that holds the password.", variable.optional()),
    policy: field("Policy", "What the connection allows.", policy.prefault({})),
  }),
  paramAliases: { connection: "connection_id", user: "username" },
  output: connected,
});

export const disconnect = declareTool({
  id: "database.disconnect",
  description: "Forgets a connection that was opened in this chat.",
  risk: "low",
  effect: "postgres",
  input: z.object({ connection_id: field("Connection", "Its name.", name) }),
  paramAliases,
  output: connected.pick({ connection_id: true }),
});

export const listConnections = declareTool({
  id: "database.list_connections",
  description: "Lists the connections that can be used.",
  risk: "low",
  effect: "none",
  input: z.object({}),
  output: z.object({ connections: field("Connections", "The app's, then this chat's.", z.array(connected)) }),
});

const oneStatement = { input: z.object({ ...statement, connection_id }), paramAliases, output: rows };
const changing = {
  ...oneStatement,
  description: "Runs one SQL statement, and commits it.",
  effect: "outside",
} as const;

export const fetchResults = declareTool({
  id: "database.fetch_results",
  aliases: ["database.query"],
  description: "Runs one SQL query that changes nothing, and gives its rows.",
  risk: "low",
  effect: "none",
  ...oneStatement,
});

export const statementTools = [
  declareTool({ id: "database.sql", shortName: "DbQuery", risk: "medium", ...changing }),
  declareTool({ id: "database.execute_query", risk: "medium", ...changing }),
  declareTool({ id: "database.execute", risk: "high", ...changing }),
];

export const transaction = declareTool({
  id: "database.transaction",
  shortName: "DbTransaction",
  paramRoles: { statements: "sql" },
  description: "Runs several SQL statements. If one fails, none takes effect.",
  risk: "high",
  effect: "outside",
  input: z.object({
    statements: field(
      "Statements",
      "Each is SQL, or a `query` with its `params`.",
      z.array(z.union([statement.query, z.object(statement)])).min(1),
    ),
    connection_id,
  }),
  paramAliases: { connection: "connection_id", queries: "statements" },
  output: z.object({ results: field("Results", "One for each statement.", z.array(rows)) }),
});

const column = z.object({
  name: field("Name", "The column's name.", z.string()),
  type: field("Type", "As the database spells it.", z.string()),
  nullable: field("Nullable", "Whether it may be null.", z.boolean()),
  primary_key: field("Primary key", "Whether it is part of it.", z.boolean()),
  references: field("References", "The table that its foreign key leads to.", z.string().nullable()),
});

const table = z.object({
  name: field("Name", "The table's or view's name.", z.string()),
  columns: field("Columns", "Left out of a plain list of tables.", z.array(column).optional()),
});

export type Table = z.output<typeof table>;

const tableName = field("Table", "Its name.", z.string().min(1));
const lookUp = {
  risk: "low",
  effect: "none",
  paramAliases,
  output: z.object({ tables: field("Tables", "By name.", z.array(table)), truncated: rows.shape.truncated }),
} as const;

export const schema = declareTool({
  id: "database.schema",
  shortName: "DbSchema",
  description: "Lists the tables, describes one, or describes them all.",
  input: z.object({
    what: field("What", "`describe` needs `table`.", z.enum(["tables", "describe", "all"]).default("tables")),
    table: field("Table", "The one to describe.", z.string().min(1).optional()),
    connection_id,
  }),
  ...lookUp,
});

export const listTables = declareTool({
  id: "database.list_tables",
  description: "Lists the tables and views.",
  input: z.object({ connection_id }),
  ...lookUp,
});

export const describe = declareTool({
  id: "database.describe",
  description: "Gives a table's columns and keys.",
  input: z.object({ table: tableName, connection_id }),
  ...lookUp,
});

export const introspect = declareTool({
  id: "database.introspect",
  description: "Gives the columns and keys of every table.",
  input: z.object({ connection_id }),
  ...lookUp,
});

const namedDatabase = z
  .object({
    name: field("Name", "What calls give as `connection_id`.", name),
    kind: field("Kind", "The kind of database.", driver),
    dsn: field("Address", "A `postgres://` URL, or a SQLite file's path.", z.string().min(1).optional()),
    dsn_ref: field("Address variable", "The variable or secret that holds the address.", variable.optional()),
    security: field("Policy", "What the connection allows.", policy.prefault({}), { aliases: ["policy"] }),
  })
  .refine(({ dsn, dsn_ref }) => Boolean(dsn) !== Boolean(dsn_ref), "Give either `dsn` or `dsn_ref`.");

export const database = declareModule({
  id: "database",
  needs: ["app", "fill", "fillBlock"],
  description: "SQL on Postgres and SQLite, with bound values and row limits.",
  fillsOwnConfig: true,
  config: withSpellings(
    z.object({
      databases: field("Databases", "Connections that every chat has.", z.array(namedDatabase).default([])),
      env_allow: field(
        "Password variables",
        "Variables that a model may name as `password_env`, beyond those of the set-up steps.",
        z.array(variable).default([]),
      ),
      timeout: field("Timeout", "Seconds that one call may take.", z.number().positive().max(3600).default(30)),
    }),
    { unsupported: ["allow_raw_dsn"] },
  ),
  constraints: z.object({
    allowed_hosts: field(
      "Allowed hosts",
      "Where a model may open a connection of its own.",
      z.array(z.string()).default(["localhost", "127.0.0.1", "::1"]),
    ),
  }),
  tools: [
    ...[fetchResults, ...statementTools, transaction],
    ...[schema, listTables, describe, introspect],
    ...[connect, disconnect, listConnections],
  ],
});
