import type { Access, AgentSettings } from "@/lib/core/agents/adapter";
import type { JsonObject } from "@/lib/core/json";
import { events } from "./protocol";

export const settings: AgentSettings = {
  files: {
    user: ".claude/settings.json",
    project: ".claude/settings.local.json",
    managed: "/etc/claude-code/managed-settings.json",
  },
  // Only exit code 2 blocks a call, and a shell that can't find the command would give another.
  entries: (command) =>
    onEveryEvent((name) => ({ type: "command", command: name === "PreToolUse" ? `${command} || exit 2` : command })),
};

export function httpHooks({ url, appId, token }: Access): string {
  const headers = { Authorization: `Bearer ${token}` };
  return textToPaste(onEveryEvent(() => ({ type: "http", url: `${url}/api/v1/apps/${appId}/claude-code`, headers })));
}

/** Claude Code quotes a hook's command to the model, so the token stays out of that. */
export function commandHooks({ url, appId, token }: Access): string {
  const variable = `SLUICE_TOKEN_${appId.toUpperCase().replace(/\W/g, "_")}`;
  const entries = settings.entries(`SLUICE_URL='${url}' SLUICE_TOKEN=$${variable} sluice hook ${appId}`);
  return textToPaste(entries, { [variable]: token });
}

function onEveryEvent(handlerFor: (event: string) => JsonObject): Record<string, JsonObject> {
  return Object.fromEntries(Object.keys(events).map((name) => [name, { hooks: [handlerFor(name)] }]));
}

/** A line for each event, which is easier to merge into a settings file than a page of brackets. */
function textToPaste(entries: Record<string, JsonObject>, env?: object): string {
  const lines = Object.entries(entries).map(([name, entry]) => `    "${name}": ${JSON.stringify([entry])}`);
  return `{\n${env ? `  "env": ${JSON.stringify(env)},\n` : ""}  "hooks": {\n${lines.join(",\n")}\n  }\n}`;
}
