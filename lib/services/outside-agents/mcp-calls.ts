import type { Answer } from "@/lib/core/agents/reply";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { newId } from "@/lib/core/ids";
import type { JsonObject } from "@/lib/core/json";
import { offeredTools } from "@/lib/core/rules/capability-gates";
import { agentOf } from "@/lib/engine/context/context";
import { Secrets } from "@/lib/engine/context/secrets";
import { awaitAnswer } from "@/lib/engine/outside-agents/answer";
import { toolNamesOf } from "@/lib/models/tool-names";
import { discoverTools } from "@/lib/modules/mcp/discover";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { post } from "@/lib/store/log/streams";
import type { ClientSession } from "./client-sessions";

/** The tools that the app's agent would be offered, each under the name that its model would see. */
export async function toolsOffered(
  connection: ClientSession,
  signal: AbortSignal,
): Promise<{ name: string; tool: ToolDeclaration }[]> {
  const { offered, names } = await offerTo(connection, signal);
  return offered.map((tool) => ({ name: names.nameOf(tool.id), tool }));
}

/** Has a worker dispatch the call. `signal` ends only the wait: the call is in the log, and continues. */
export async function callOffered(
  connection: ClientSession,
  { name, params, ref }: { name: string; params: JsonObject; ref: string },
  signal: AbortSignal,
): Promise<Answer> {
  const { session, appVersion } = connection;
  const { names, agent } = await offerTo(connection, signal);
  const requestId = newId("call");
  const data = {
    requestId,
    appVersion,
    agentId: agent.id,
    type: "call",
    tool: names.toolOf(name),
    params,
    ref,
  } as const;
  const seq = await db().$transaction((tx) => post(tx, session.id, { type: "client.asked", data }));
  return awaitAnswer(session, { requestId, after: seq - 1 }, signal);
}

async function offerTo({ session, appVersion }: ClientSession, signal: AbortSignal) {
  const { app } = await loadApp(session.appId, appVersion);
  const agent = agentOf(app, session.agentId);
  const lists = await discoverTools(app, { session, secrets: new Secrets(session), signal });
  const offered = offeredTools(app, agent, allToolsOf(app, lists));
  return { agent, offered, names: toolNamesOf(offered) };
}
