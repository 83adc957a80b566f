import { z } from "zod";
import { field, valueMap } from "@/lib/core/spec/field";
import { moduleMiddlewareSchema } from "@/lib/core/spec/middleware";
import { namesAsMap } from "@/lib/core/spec/reader/tree";
import { withSpellings } from "@/lib/core/spec/spelling";
import { flattenMiddleware } from "@/lib/core/spec/spellings/middleware-entries";
import { declareModule, declareTool } from "./tool";
import { withoutEffect } from "./without-effect";

const texts = z.record(z.string(), z.string());
const transport = withSpellings(z.enum(["stdio", "streamable_http", "sse"]), {
  noun: "transport",
  synonyms: { http: "streamable_http", "streamable-http": "streamable_http" },
});
const middleware = withSpellings(z.array(withSpellings(moduleMiddlewareSchema, { noun: "middleware" })), {
  reshape: flattenMiddleware,
});

const serverSchema = withSpellings(
  z.object({
    transport: field("Transport", "Unless set, `stdio` for a command and HTTP for a URL.", transport.optional()),
    command: field("Command", "The program to start. It runs outside the sandbox.", z.string().min(1).optional()),
    args: field("Arguments", "Each is one word.", z.array(z.string()).default([])),
    env: field("Environment", "All that it gets, but for `PATH`, `HOME` and the user's name.", texts.default({})),
    cwd: field("Directory", "Where it starts; Sluice's own unless set.", z.string().min(1).optional()),
    url: field("URL", "The address of a server that is already running.", z.string().min(1).optional()),
    headers: field("Headers", "Sent with each request.", texts.default({})),
    timeout: field("Timeout", "Seconds to start, and for each call.", z.number().positive().max(3600).default(30)),
    rate_limit_rpm: field("Rate limit", "Calls a minute, across the app.", z.int().min(0).optional()),
    middleware: field("Middleware", "Wraps this server's calls, inside the module's own.", middleware.default([])),
    sandbox: withoutEffect("Sandbox", "a server is the author's own program, and is not confined.", valueMap),
  }),
  { unsupported: ["auth"] },
);

export type McpServer = z.output<typeof serverSchema>;

const serverId = z.string().regex(/^[\w-]{1,60}$/, "A server's id is made of letters, digits, `-` and `_`.");

const server = field("Server", "Its id in the app.", z.string().min(1));
const reading = { risk: "low", effect: "none", paramAliases: { server_id: "server" } } as const;
const list = (title: string) => field(title, "As the server gives them.", z.array(valueMap));

export const listServers = declareTool({
  id: "mcp.list_servers",
  description: "Lists this app's MCP servers.",
  input: z.object({}),
  output: z.object({ servers: field("Servers", "Their ids.", z.array(z.string())) }),
  ...reading,
});

export const healthCheck = declareTool({
  id: "mcp.health_check",
  description: "Checks that an MCP server answers.",
  input: z.object({ server }),
  output: z.object({ server }),
  ...reading,
});

export const listTools = declareTool({
  id: "mcp.list_tools",
  description: "Lists an MCP server's tools.",
  input: z.object({ server }),
  output: z.object({ tools: list("Tools") }),
  ...reading,
});

export const listResources = declareTool({
  id: "mcp.list_resources",
  description: "Lists the resources that an MCP server offers.",
  input: z.object({ server }),
  output: z.object({ resources: list("Resources") }),
  ...reading,
});

export const readResource = declareTool({
  id: "mcp.read_resource",
  description: "Reads one of an MCP server's resources.",
  input: z.object({ server, uri: field("URI", "The resource's address.", z.string().min(1)) }),
  output: z.object({ contents: list("Contents") }),
  ...reading,
});

export const listPrompts = declareTool({
  id: "mcp.list_prompts",
  description: "Lists the prompts that an MCP server offers.",
  input: z.object({ server }),
  output: z.object({ prompts: list("Prompts") }),
  ...reading,
});

export const getPrompt = declareTool({
  id: "mcp.get_prompt",
  description: "Fills in one of an MCP server's prompts.",
  input: z.object({
    server,
    name: field("Prompt", "Its name.", z.string().min(1)),
    arguments: field("Arguments", "The values that it takes.", texts.default({})),
  }),
  output: z.object({ messages: list("Messages") }),
  ...reading,
});

export const mcp = declareModule({
  id: "mcp",
  needs: ["app", "fillBlock"],
  description: "The tools of MCP servers, each as `mcp_SERVER.TOOL`.",
  fillsOwnConfig: true,
  config: z.object({
    servers: field(
      "Servers",
      "By id.",
      withSpellings(z.record(serverId, serverSchema), { reshape: namesAsMap }).default({}),
    ),
  }),
  constraints: z.object({
    allowed_servers: field("Allowed servers", "The only ones that are used.", z.array(z.string()).optional()),
  }),
  tools: [listServers, healthCheck, listTools, listResources, readResource, listPrompts, getPrompt],
});
