import { afterAll, beforeAll, beforeEach } from "vitest";
import { forgetSettings } from "@/lib/host/settings";
import { defaultModel } from "@/lib/models/default-model";
import { runSavedPipeline, savePipeline } from "@/lib/services/pipelines/pipelines";
import { getRun, listRuns, runPipelineText, waitForRun } from "@/lib/services/pipelines/runs";
import { callTool } from "@/lib/services/pipelines/tools";
import { db } from "@/lib/store/db";
import { eventually, useSluice } from "./chat";
import { startSmtpServer } from "./smtp-server";

export const say = (id, template = "Hello") => ({ id, type: "template", template });
export const step = (id, toolName, args = {}, more = {}) => ({ id, toolName, args, ...more });
export const each = (id, items, steps, more = {}) => ({ id, type: "forEach", items, steps, ...more });
export const together = (id, steps, more = {}) => ({ id, type: "parallel", steps, ...more });
export const confirm = (id, more = {}) => ({ id, type: "approval", message: "Go on?", ...more });
export const tell = (id, message, more = {}) => step(id, "notify_user", { message }, more);
export const sh = (id, command) => step(id, "Bash", { command });
export const ask = (id, agentId, instructions = "Report") =>
  step(id, "send_instructions_to_agent", { agentId, instructions });

/** `useSluice`, with an SMTP server and the owner's calls to the pipeline tools. */
export function usePipelines() {
  const sluice = useSluice();
  const timeoutSignal = () => AbortSignal.timeout(25_000);
  const pipes = {
    smtp: undefined,
    tool: (name, args) => callTool(sluice.owner, name, args, timeoutSignal()),
    start: async (steps, more) => (await runPipelineText(sluice.owner, JSON.stringify({ steps, ...more }))).runId,
    /** Runs the steps until they end, or wait for an approval. */
    run: async (steps, more) => (await pipes.tool("run_tool_pipeline", { steps, ...more })).data,
    schedule: async (pipeline) => (await pipes.tool("schedule_tool_pipeline", pipeline)).data.scheduleId,
    save: (name, pipeline) => savePipeline(sluice.owner, { name, text: JSON.stringify(pipeline) }),
    runSaved: async (name, inputs) => pipes.wait((await runSavedPipeline(sluice.owner, name, inputs)).runId),
    /** Resolves once the run has ended, however long it waits for a person before that. */
    async ended(runId) {
      await eventually(async () => (await pipes.get(runId)).endedAt).not.toBeNull();
      return pipes.get(runId);
    },
    /** How many notifications have this message. */
    told: (message) => db().notification.count({ where: { message } }),
    get: (runId) => getRun(sluice.owner, runId),
    wait: (runId) => waitForRun(sluice.owner, runId, timeoutSignal()),
    /** Puts the built-in apps on this test's scripted model. */
    useScriptedDefault: () =>
      defaultModel.write({ provider: "ollama", model: "scripted", credential: null, baseUrl: sluice.model.url }),
    /** Newest first. */
    runs: async (filter) => (await listRuns(sluice.owner, { page: 1, limit: 200, ...filter })).runs,
  };

  beforeAll(async () => {
    pipes.smtp = await startSmtpServer();
    process.env.SMTP_URL = pipes.smtp.url;
    forgetSettings();
  });
  beforeEach(() => {
    pipes.smtp.mails.length = 0;
    pipes.smtp.attempts.length = 0;
  });
  afterAll(() => pipes.smtp.close());
  return { sluice, pipes };
}
