import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import type { ModelServer } from "@/test/model-server";
import type { serverAt } from "@/test/server";
import { credentialValue, type Manifest, toolEvent } from "./fixture";

/** Addresses come from the environment and there is no working directory, so nothing stored is tied to a machine. */
const assistant = {
  app: { app_id: "assistant", name: "Assistant" },
  runtime: {
    workdir_mode: "none",
    hooks: [
      {
        id: "index",
        on: "tool_end",
        condition: { type: "tool_name", match: "workspace.write" },
        action: {
          type: "pipe",
          to: "workspace.write",
          map: { path: "index", content: "{{tool.params.path}};" },
          extra: { append: true },
        },
      },
      { id: "farewell", on: "session_end", action: { type: "log", message: "Ended." } },
    ],
  },
  agents: [
    {
      id: "main",
      brain: {
        provider: "openai",
        model: "scripted",
        config: { base_url: "{{env.UPGRADE_MODEL_URL}}", api_key: "{{secret.MODEL_KEY}}" },
      },
    },
  ],
  tools: {
    modules: { workspace: {}, memory: {} },
    capabilities: { grant: ["workspace"], approve: ["memory.remember"], approval_timeout: 3600 },
  },
};

const guard = {
  app: { app_id: "guard", name: "Guard" },
  runtime: {
    workdir_mode: "none",
    hooks: [
      { id: "hide", on: "tool_end", action: { type: "transform_result", redact: ["key-\\d+"] } },
      {
        id: "export",
        on: "tool_end",
        action: {
          type: "pipe",
          to: "http.post",
          map: { url: "{{env.UPGRADE_HOOK_URL}}", body: "{{tool.result.stdout}}" },
        },
      },
    ],
  },
  tools: { modules: { http: { config: { allow_private_hosts: true } } } },
};

const note = (id: string, message: string) => ({ id, toolName: "notify_user", args: { message } });

/**
 * Has a running Sluice store one of each thing that an upgrade must carry on. It leaves a
 * pipe and a run in flight. `webhook` has the bodies that the pipe has posted, of which it answers only the first.
 */
export async function storeData(
  server: ReturnType<typeof serverAt>,
  model: ModelServer,
  webhook: string[],
  storeSecrets: (credential: string, appId: string) => Promise<string>,
): Promise<Manifest> {
  async function api(method: string, route: string, body?: unknown) {
    const response = await server.api(method, `/api/v1${route}`, body);
    if (!response.ok) throw new Error(`${method} ${route}: ${await response.text()}`);
    return response.json();
  }
  async function chat(name: string, ...replies: Parameters<ModelServer["script"]>): Promise<string> {
    const { id } = await api("POST", "/apps/assistant/sessions", { name });
    model.script(...replies);
    await api("POST", `/sessions/${id}/messages`, { text: `Start the ${name} chat.`, wait: true });
    return id;
  }

  for (const app of [assistant, guard]) await api("PUT", `/apps/${app.app.app_id}`, stringify(app));
  const token = await storeSecrets(credentialValue, "guard");

  const write = { name: "WsWrite", args: { path: "first.md", content: "Première note" } };
  const finished = await chat("finished", { calls: [write] }, "I wrote the first note.");
  const waiting = await chat("waiting", { calls: [{ name: "Remember", args: { content: "Ship on Fridays." } }] });

  const { data: schedule } = await api("POST", "/tools/schedule_tool_pipeline", {
    runAt: new Date(Date.now() + 300_000).toISOString(),
    recurrence: { everySeconds: 86_400 },
    steps: [note("daily", "The schedule ran.")],
  });

  const { id: inRun } = await api("POST", "/apps/assistant/sessions", { name: "in a run" });
  const ask = { id: "ask", toolName: "send_instructions_to_agent", args: { agentId: inRun, instructions: "Report." } };
  const steps = [note("before", "The run began."), ask, note("after", "{{steps.ask.text}}")];
  const requestsBefore = model.requests.length;
  model.script({ hang: true });
  await api("PUT", "/pipelines/report", stringify({ name: "Report", steps }));
  const { runId } = await api("POST", "/pipelines/report/run");
  await until(() => model.requests.length > requestsBefore);

  const send = (event: object) => api("POST", "/apps/guard/claude-code", event);
  await send({ hook_event_name: "UserPromptSubmit", session_id: "outside", prompt: "Print things." });
  for (const name of ["done", "cut-off", "running"]) await send(toolEvent("PreToolUse", name));
  await send(toolEvent("PostToolUse", "done"));
  // A release may hold this answer until the pipe ends, which is after it has been killed.
  void Promise.allSettled([send(toolEvent("PostToolUse", "cut-off"))]);
  await until(() => webhook.length === 2);

  const chats = { finished, waiting, inRun };
  return { storedAt: new Date().toISOString(), chats, token, scheduleId: schedule.scheduleId, runId };
}

async function until(holds: () => boolean): Promise<void> {
  const signal = AbortSignal.timeout(60_000);
  while (!holds()) await sleep(50, undefined, { signal });
}
