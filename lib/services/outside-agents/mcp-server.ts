import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  CancelledNotificationSchema,
  ListToolsRequestSchema,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import type { Answer } from "@/lib/core/agents/reply";
import { markedCopy } from "@/lib/core/big-integers";
import { inputSchemaOf } from "@/lib/core/catalog/params";
import { failure } from "@/lib/core/catalog/tool";
import { resultForModel } from "@/lib/core/events/model-view";
import { isObject, type JsonObject } from "@/lib/core/json";
import { describeRules } from "@/lib/core/rules/behavior/describe-rules";
import { cancelCall } from "@/lib/engine/outside-agents/submit-request";
import { loadApp } from "@/lib/store/apps/app-versions";
import type { ClientSession } from "./client-sessions";
import { callOffered, toolsOffered } from "./mcp-calls";

/** Often enough to keep a client from timing out while a person decides, if it counts progress. */
const progressMs = 10_000;

export interface McpRequestContext {
  /** Sluice's version. */
  version: string;
  /** Aborts when the client disconnects. */
  disconnected: AbortSignal;
  /** What the client is told of an exception. */
  explain(error: unknown): Promise<string>;
}

/** The app as an MCP server, for one HTTP request. All that lasts longer is in the session's log. */
export async function mcpServerFor(
  connection: ClientSession,
  { version, disconnected, explain }: McpRequestContext,
): Promise<Server> {
  const { app } = await loadApp(connection.session.appId, connection.appVersion);
  const { behavior } = app.security;
  const instructions = [app.app.description, behavior && describeRules(behavior)].filter(Boolean).join("\n\n");
  const server = new Server(
    { name: "sluice", title: app.app.name, version },
    { capabilities: { tools: {} }, instructions },
  );

  server.setRequestHandler(ListToolsRequestSchema, async () => {
    const offered = await toolsOffered(connection, disconnected).catch(async (error) =>
      Promise.reject(new Error(await explain(error))),
    );
    const tools = offered.map(({ name, tool }) => ({
      name,
      description: tool.description,
      inputSchema: { ...inputSchemaOf(tool), type: "object" } as Tool["inputSchema"],
      annotations: { readOnlyHint: tool.effect === "none" },
    }));
    return { tools };
  });

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { requestId, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const beat = setInterval(() => {
      if (progressToken === undefined) return;
      // It fails only once the client has gone, which also ends the wait.
      sendNotification({ method: "notifications/progress", params: { progressToken, progress: ++progress } }).catch(
        () => {},
      );
    }, progressMs);
    const call = { name: params.name, params: (params.arguments ?? {}) as JsonObject, ref: String(requestId) };
    return callOffered(connection, call, disconnected)
      .then(toolResultOf, async (error) => toolResultOf({ error: await explain(error), notes: [] }))
      .finally(() => clearInterval(beat));
  });

  server.setNotificationHandler(CancelledNotificationSchema, async ({ params: { requestId } }) => {
    if (requestId !== undefined) await cancelCall(connection.session, String(requestId));
  });
  return server;
}

/** The text is what the app's own model would be given. */
function toolResultOf({ refusal, error, result, notes }: Answer): CallToolResult {
  const { success, data } = result ?? failure("");
  const texts = [result ? resultForModel(result) : (refusal ?? error ?? "The call has no result."), ...notes];
  return {
    content: texts.map((text) => ({ type: "text", text })),
    // A client may show this in place of the text, and its model would then miss the notes.
    ...(success && isObject(data) && notes.length === 0 && { structuredContent: markedCopy(data) }),
    isError: !success,
  };
}
