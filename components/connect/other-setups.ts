import type { Setup } from "@/lib/core/agents/adapter";

const asServer = (appId: string, server: object) => JSON.stringify({ mcpServers: { [appId]: server } }, null, 2);

export const mcpSetups: Setup[] = [
  {
    title: "Over HTTP",
    advice: "For a client that supports streamable HTTP. Add it to the client's list of MCP servers.",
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

export const customSetups: Setup[] = [
  {
    title: "Before a call",
    advice: "Run the tool with the answer's `params`. While the decision is `wait`, post the same call again.",
    text: curl("calls", { tool: "Bash", params: { command: "git status" } }),
  },
  {
    title: "After it",
    advice: "Give the model the answer's `result` and `notes`. For a call that failed, send `error` instead.",
    text: curl("calls/result", { result: { stdout: "On branch main" } }),
  },
];

function curl(route: string, fields: object): Setup["text"] {
  const body = JSON.stringify({ sessionId: "session-1", callId: "call-1", ...fields });
  return ({ url, appId, token }) =>
    [`curl ${url}/api/v1/apps/${appId}/${route}`, `-H 'Authorization: Bearer ${token}'`, `-d '${body}'`].join(
      " \\\n  ",
    );
}
