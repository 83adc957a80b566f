import { mcp } from "@/lib/core/catalog/mcp";
import { serversOf } from "@/lib/core/catalog/mcp-servers";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import type { AppCheck } from "./findings";

export function checkServers(check: AppCheck): void {
  const entry = check.app.tools.modules.mcp;
  const servers = mcp.config.safeParse(entry?.config).data?.servers;
  if (!servers) return;
  const path = ["tools", "modules", "mcp"];
  for (const [id, { transport, command, url }] of Object.entries(servers)) {
    const at = [...path, "config", "servers", id];
    const needed = transport === "stdio" ? "command" : "url";
    if (!command && !url) {
      check.warn(at, `Sluice has no catalogue of servers, so ${quoted(id)} is left out. Give its command or url.`);
    } else if (command && url) check.error(at, "A server has a `command` or a `url`. Remove one.");
    else if (transport && !{ command, url }[needed]) {
      check.error(
        [...at, "transport"],
        `${quoted(transport)} needs ${quoted(needed)}. Add it, or remove the transport.`,
      );
    }
  }

  const ids = Object.keys(servers);
  for (const [index, id] of (mcp.constraints.safeParse(entry?.constraints).data?.allowed_servers ?? []).entries()) {
    if (ids.includes(id)) continue;
    check.warn(
      [...path, "constraints", "allowed_servers", index],
      `There is no server ${quoted(id)}. ${advice(id, ids)}`,
    );
  }
}

/** Whether an unknown tool name could belong to an MCP server whose list of tools hasn't been fetched yet. */
export function mayBeUnlisted(name: string, { app, lists }: AppCheck): boolean {
  const unasked = [...serversOf(app).keys()].filter((id) => !Object.hasOwn(lists, id));
  const written = name.toLowerCase().replace(/^mcp\./, "mcp_");
  return unasked.some(
    (id) => !written.includes(".") || written.startsWith(`mcp_${id.toLowerCase()}.`) || /^(mcp_)?\*/.test(written),
  );
}

/** The module ids under which the servers' tools are granted. */
export function serverModulesOf({ app }: AppCheck): string[] {
  return [...serversOf(app).keys()].map((id) => `mcp_${id}`);
}
