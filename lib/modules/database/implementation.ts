import {
  connect,
  database,
  describe,
  disconnect,
  fetchResults,
  introspect,
  listConnections,
  listTables,
  type Rows,
  schema,
  statementTools,
  transaction,
} from "@/lib/core/catalog/database";
import { SluiceError } from "@/lib/core/errors";
import { excerpt, storable } from "@/lib/core/text";
import { implementModule, implementTool, type ToolContext } from "@/lib/modules/module";
import { allConnections, appConnections, chatConnection, type DatabaseConnection, findConnection } from "./connections";
import { runStatements } from "./run-statements";
import type { UserStatement } from "./sql-text";
import { lookUpTables } from "./tables";

const open = implementTool(database, connect, async (params, context) => {
  const declared = appConnections(context).find(({ name }) => name === params.connection_id);
  if (declared && !context.byAuthor) {
    throw new SluiceError("conflict", `The app has already opened ${declared.name}. Use it, or choose another name.`);
  }
  const connection = declared ?? chatConnection(params, context);
  await runStatements(connection, [], context);
  if (!declared) {
    const key = { sessionId: context.session.id, name: storable(connection.name) };
    await context.db.databaseConnection.upsert({
      where: { sessionId_name: key },
      create: { ...key, params },
      update: { params },
    });
  }
  return { data: summaryOf(connection) };
});

const forget = implementTool(database, disconnect, async ({ connection_id }, { db, session }) => {
  const where = { sessionId: session.id, name: storable(connection_id) };
  if ((await db.databaseConnection.deleteMany({ where })).count > 0) return { data: { connection_id } };
  throw new SluiceError("not_found", `This chat didn't open ${excerpt(connection_id)}. The app's own need no closing.`);
});

const fetch = implementTool(database, fetchResults, async (params, context) => {
  const connection = await findConnection(params.connection_id, context);
  return runOne({ ...connection, policy: { ...connection.policy, preset: "readonly" } }, params, context);
});

const runAll = implementTool(database, transaction, async ({ statements, connection_id }, context) => {
  const written = statements.map((each) => (typeof each === "string" ? { query: each, params: [] } : each));
  return { data: { results: await runStatements(await findConnection(connection_id, context), written, context) } };
});

export const implementation = implementModule(database, {
  tools: [
    ...[open, forget, fetch, runAll],
    ...statementTools.map((tool) =>
      implementTool(database, tool, async (params, context) =>
        runOne(await findConnection(params.connection_id, context), params, context),
      ),
    ),
    implementTool(database, listConnections, async (_params, context) => ({
      data: { connections: (await allConnections(context)).map(summaryOf) },
    })),
    implementTool(database, schema, lookUpTables),
    implementTool(database, listTables, (params, context) => lookUpTables({ ...params, what: "tables" }, context)),
    implementTool(database, describe, (params, context) => lookUpTables({ ...params, what: "describe" }, context)),
    implementTool(database, introspect, (params, context) => lookUpTables({ ...params, what: "all" }, context)),
  ],
  instructions(context) {
    const lines = appConnections(context).map(
      ({ name, dialect, policy }) => `- ${name} (${dialect}, ${policy.preset})`,
    );
    return lines.length > 0 ? ["These database connections are open:", ...lines].join("\n") : undefined;
  },
});

async function runOne(connection: DatabaseConnection, statement: UserStatement, context: ToolContext<typeof database>) {
  const [rows] = await runStatements(connection, [statement], context);
  return { data: rows as Rows };
}

function summaryOf({ name, dialect, policy }: DatabaseConnection) {
  return { connection_id: name, driver: dialect, preset: policy.preset };
}
