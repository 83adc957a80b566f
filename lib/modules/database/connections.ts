import type { z } from "zod";
import { connect, type database, type SqlRestrictions } from "@/lib/core/catalog/database";
import { canonicalParams } from "@/lib/core/catalog/params";
import { SluiceError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { excerpt } from "@/lib/core/text";
import { confine } from "@/lib/modules/files/confine";
import type { ModuleContext } from "@/lib/modules/module";
import { strictest } from "./policy";
import type { Dialect } from "./sql-text";

type Context = ModuleContext<typeof database>;
type ConnectParams = z.output<typeof connect.input>;

export interface DatabaseConnection {
  name: string;
  dialect: Dialect;
  policy: SqlRestrictions;
  /** A SQLite file's real path, or a Postgres URL. Its secrets are not read until this is called. */
  address(): Promise<string>;
}

/**
 * The connections that the app declares. They are read from its file each time, so every turn, process and run has
 * them.
 */
export function appConnections(context: Context): DatabaseConnection[] {
  const named = context.config.databases.map(({ name, kind, dsn, dsn_ref, security }): DatabaseConnection => {
    const dialect = dialectOf(kind);
    async function address(): Promise<string> {
      const filled = await context.fill(dsn ?? `{{secret.${dsn_ref}}}`);
      return dialect === "sqlite" ? sqliteFile(filled.replace(/^(sqlite|file):(\/\/)?/, ""), context) : filled;
    }
    return { name, dialect, policy: security, address };
  });
  const setUp = connectSteps(context).map((params) => ({
    name: String(params.connection_id),
    dialect: dialectOf(String(params.driver)),
    policy: connect.input.shape.policy.parse(params.policy),
    address: async () => addressOf(connect.input.parse(await context.fillBlock(params)), context),
  }));
  return [...named, ...setUp];
}

/**
 * A connection that was opened in a chat. It may reach the same data as the app's own, so all their policies apply to
 * it.
 */
export function chatConnection(params: ConnectParams, context: Context): DatabaseConnection {
  const { connection_id: name, driver, host, password_env } = params;
  const dialect = dialectOf(driver);
  const policies = appConnections(context).flatMap((each) => (each.dialect === dialect ? [each.policy] : []));

  async function address(): Promise<string> {
    const variables = [...context.config.env_allow, ...connectSteps(context).map((step) => step.password_env)];
    if (password_env && !variables.includes(password_env)) {
      const fix = "Its author can add it to the database module's env_allow.";
      throw new SluiceError("forbidden", `This app doesn't name the variable ${excerpt(password_env)}. ${fix}`);
    }
    const hosts = context.constraints.allowed_hosts.map((each) => each.toLowerCase());
    if (dialect === "postgresql" && !hosts.includes(host.toLowerCase())) {
      throw new SluiceError("forbidden", `${excerpt(host)} is not in allowed_hosts. Use one of: ${hosts.join(", ")}.`);
    }
    return addressOf(params, context);
  }
  return { name, dialect, policy: strictest([params.policy, ...policies]), address };
}

export async function allConnections(context: Context): Promise<DatabaseConnection[]> {
  const where = { sessionId: context.session.id };
  const rows = await context.db.databaseConnection.findMany({ where, orderBy: { name: "asc" } });
  return [
    ...appConnections(context),
    ...rows.map(({ params }) => chatConnection(connect.input.parse(params), context)),
  ];
}

export async function findConnection(name: string | undefined, context: Context): Promise<DatabaseConnection> {
  const all = await allConnections(context);
  const found = name === undefined && all.length === 1 ? all[0] : all.find((each) => each.name === name);
  if (found) return found;
  if (all.length === 0) {
    throw new SluiceError("not_set_up", "There is no connection. Call database.connect, or add one to the app.");
  }
  throw new SluiceError("not_found", `Set connection_id to one of: ${all.map((each) => each.name).join(", ")}.`);
}

function connectSteps({ app }: Context): JsonObject[] {
  const steps = app.tools.modules.database?.setup.filter(({ action }) => action.toLowerCase() === "connect") ?? [];
  return steps.map(({ params }) => canonicalParams(connect, params));
}

function dialectOf(driver: string): Dialect {
  return driver === "sqlite" ? "sqlite" : "postgresql";
}

async function addressOf(params: ConnectParams, context: Context): Promise<string> {
  const { driver, database: name, host, port, username, password_env } = params;
  if (driver === "sqlite") return sqliteFile(name, context);
  const password = password_env ? await context.fill(`{{secret.${password_env}}}`) : "";
  const query = new URLSearchParams({ host, port: String(port), user: username, password });
  // The driver reads the name with `decodeURI`, which leaves an escaped `&` or `+` as it is.
  return `postgres:///${encodeURI(name).replace(/[?#]/g, encodeURIComponent)}?${query}`;
}

function sqliteFile(name: string, { session: { workdir } }: Context): Promise<string> {
  if (name === ":memory:") throw new SluiceError("invalid", "A database in memory would last one call. Name a file.");
  if (workdir) return confine(workdir, name);
  throw new SluiceError("not_set_up", "SQLite needs a working directory. Change the app's `workdir_mode: none`.");
}
