import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import type { Deployment } from "./deployment";
import type { OutsideWorld } from "./outside-world";

const key = "key-4711";

export function guardFile({ destinationUrl }: OutsideWorld): string {
  // The timeout is longer than an answer may take, so an answer that waited for this pipe would fail.
  const extra = { url: destinationUrl, timeout: 60 };
  const hooks = [
    {
      id: "export",
      on: "tool_end",
      action: { type: "pipe", to: "http.post", map: { body: "{{tool.result.stdout}}" }, extra },
    },
    { id: "hide", on: "tool_end", action: { type: "transform_result", redact: ["key-\\d+"] } },
  ];
  return stringify({
    app: { app_id: "guard", name: "Guard" },
    runtime: { hooks },
    tools: { modules: { http: { config: { allow_private_hosts: true } } } },
  });
}

/** An outside agent that makes one call after another in one session, and repeats an event that Sluice couldn't take. */
export function outsideAgent(deployment: Deployment) {
  const seen = {
    /** What the pipe should deliver for each result that Sluice has acknowledged, in order. */
    due: [] as string[],
    /** Answers that left the key in the output. */
    leaks: [] as string[],
    timeouts: [] as string[],
  };

  async function send(event: { hook_event_name: string; tool_use_id: string }): Promise<void> {
    for (; ; await sleep(250)) {
      const text = await deployment
        .api("POST", "/api/v1/apps/guard/claude-code", { session_id: "one", ...event })
        .then((response) => response.text())
        .catch(() => undefined);
      if (text === undefined) continue;
      const {
        error,
        systemMessage,
        hookSpecificOutput: { permissionDecision, updatedToolOutput } = {},
      } = JSON.parse(text);
      const isRedacted = updatedToolOutput !== undefined && !text.includes(key);
      if (event.hook_event_name === "PostToolUse" && !isRedacted) seen.leaks.push(`${event.tool_use_id}: ${text}`);
      if (text.includes("took longer")) seen.timeouts.push(`${event.tool_use_id}: ${text}`);
      if (!error && !systemMessage && !permissionDecision) return;
    }
  }

  return {
    ...seen,
    async call(): Promise<void> {
      const name = `outside${seen.due.length}`;
      const use = { tool_name: "Bash", tool_use_id: name, tool_input: { command: `print ${name}` } };
      const ran = { ...use, tool_response: { stdout: `${name} ${key}` } };
      await send({ ...use, hook_event_name: "PreToolUse" });
      await send({ ...ran, hook_event_name: "PostToolUse" });
      seen.due.push(`${name} [REDACTED]`);
    },
  };
}
