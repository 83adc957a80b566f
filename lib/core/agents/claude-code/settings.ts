import type { AgentSettings, AppConnection } from "@/lib/core/agents/adapter";
import { commandGroups, textToPaste } from "@/lib/core/agents/hook-entries";
import { events } from "./protocol";

export const settings: AgentSettings = {
  files: {
    user: ".claude/settings.json",
    project: ".claude/settings.local.json",
    managed: "/etc/claude-code/managed-settings.json",
  },
  entries: (command) => commandGroups(events, command),
};

export function httpHooks({ url, appId, token }: AppConnection): string {
  const headers = { Authorization: `Bearer ${token}` };
  const group = { hooks: [{ type: "http", url: `${url}/api/v1/apps/${appId}/claude-code`, headers }] };
  return textToPaste(Object.fromEntries(Object.keys(events).map((name) => [name, group])));
}

/** Claude Code quotes a hook's command to the model, so the token stays out of that. */
export function commandHooks({ url, appId, token }: AppConnection): string {
  const variable = `SLUICE_TOKEN_${appId.toUpperCase().replace(/\W/g, "_")}`;
  const command = `SLUICE_URL='${url}' SLUICE_TOKEN=$${variable} sluice hook ${appId}`;
  return textToPaste(commandGroups(events, command), { env: { [variable]: token } });
}
