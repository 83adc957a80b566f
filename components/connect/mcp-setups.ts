import type { Setup } from "@/lib/core/agents/adapter";

const asServer = (appId: string, server: object) => JSON.stringify({ mcpServers: { [appId]: server } }, null, 2);

export const mcpSetups: Setup[] = [
  {
    title: "Over HTTP",
    advice: "For a client that speaks streamable HTTP. Add it to the client's list of MCP servers.",
    text: ({ url, appId, token }) =>
      asServer(appId, { type: "http", url: `${url}/mcp/${appId}`, headers: { Authorization: `Bearer ${token}` } }),
  },
  {
    title: "Over stdio",
    advice: "For one that starts a program. It needs `sluice` on the PATH.",
    text: ({ url, appId, token }) =>
      asServer(appId, { command: "sluice", args: ["mcp", appId], env: { SLUICE_URL: url, SLUICE_TOKEN: token } }),
  },
];
