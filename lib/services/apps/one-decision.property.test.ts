import fc from "fast-check";
import { expect, test } from "vitest";
import { StreamState } from "@/lib/core/events/stream-state";
import { dryRun, hooksIn } from "@/lib/core/simulation/dry-run";
import { sampleCallers, sampleSchema } from "@/lib/core/spec/hook-tests";
import { traceAt } from "@/lib/services/chats/trace";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { openClientSession } from "@/lib/services/outside-agents/client-sessions";
import { callOffered } from "@/lib/services/outside-agents/mcp-calls";
import { runPipelineText } from "@/lib/services/pipelines/runs";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import { readEvents } from "@/lib/store/log/streams";
import { calls, eventually, useSluice } from "@/test/chat";
import { answerClaudeCode } from "@/test/outside-agent";
import { step } from "@/test/pipelines";
import { readRecordedHistory, replayOf } from "./backtest";

const sluice = useSluice();

const anyCondition = fc.constantFrom(
  { type: "always" },
  { type: "command_matches", match: "echo one" },
  { type: "param_matches", param: "command", pattern: "two|more" },
  { type: "not", condition: { type: "param_matches", param: "command", pattern: "more" } },
);
const brokenCall = { type: "pipe", to: "workspace.write", map: { content: "No path." } };
const log = { type: "log", message: "{{tool.params.command}} {{tool.result.metadata.refuser}} {{tool.error}}" };
const anyStep = fc.constantFrom(
  log,
  { type: "gate", reason: "Not {{tool.params.command}}." },
  { type: "transform_params", set: { command: "{{tool.params.command}} more" } },
  { type: "transform_params", set: { command: "echo one" } },
  { type: "transform_params", set: { timeout: "soon" } },
  { type: "ask", reason: "May {{tool.params.command}} run?" },
  { type: "ask" },
  brokenCall,
  { ...brokenCall, on_error: "ignore" },
);
const anyChain = fc.record({
  type: fc.constant("chain"),
  actions: fc.array(anyStep, { minLength: 2, maxLength: 2 }),
  stop_on_failure: fc.boolean(),
});
const anyHook = fc.record({
  on: fc.constant("tool_start"),
  condition: anyCondition,
  action: fc.oneof(anyStep, anyStep, anyChain),
  mode: fc.constantFrom("enforce", "enforce", "enforce", "watch"),
  priority: fc.integer({ min: 1, max: 3 }),
});
const rule = (condition) => ({
  behavior: { rule_definitions: [{ id: "rule", when: "pre_tool", action: "block", condition }] },
});
const anyApp = fc.record({
  hooks: fc
    .tuple(fc.array(anyHook, { minLength: 1, maxLength: 3 }), anyCondition)
    .map(([guards, condition]) =>
      [
        ...guards,
        ...["approval_request", "tool_end"].map((on) => ({ on, condition, action: log })),
        { on: "tool_refused", action: log },
        { on: "hook_failed", action: { type: "log", message: "{{hook.id}} {{error.message}}" } },
      ].map((hook, index) => ({ id: `hook-${index}`, ...hook })),
    ),
  capabilities: fc.constantFrom(
    undefined,
    undefined,
    { grant: ["workspace", "shell"] },
    { grant: ["workspace", "shell"], default_policy: "block" },
    { grant: ["workspace"], approve: ["shell"] },
    { approve: ["shell"], default_policy: "auto" },
    { grant: ["workspace"] },
    { grant: ["workspace"], default_policy: "block" },
    { grant: ["workspace"], deny: ["shell"] },
  ),
  security: fc.constantFrom(
    undefined,
    undefined,
    rule({ param_contains: { param: "command", value: "more" } }),
    rule({ no_text_before_tools: true }),
  ),
});
const anyParams = fc.constantFrom({ command: "echo one" }, { command: "echo two" }, { command: "echo three" });

/** Each starts a call to Bash in its own way. */
const callers = {
  async agent(appId, params) {
    sluice.model.script(calls("Bash", params), "Done.");
    await (await sluice.chat(appId)).send();
  },
  async outside_agent(appId, params) {
    const call = { session_id: "s", tool_name: "Bash", tool_input: params, tool_use_id: "t" };
    const send = (event) => answerClaudeCode(sluice.owner, appId, { ...call, ...event });
    const answer = (await send({ hook_event_name: "PreToolUse" })).hookSpecificOutput;
    if (answer?.permissionDecision === "deny") return;
    await send({ hook_event_name: "PostToolUse", tool_input: answer?.updatedInput ?? params, tool_response: {} });
  },
  async mcp_client(appId, params) {
    const connection = await openClientSession(sluice.owner, { appId, client: "mcp", name: "Client" });
    await callOffered(connection, { name: "Bash", params, ref: "1" }, AbortSignal.timeout(25_000));
  },
  pipeline_step: (appId, params) =>
    runPipelineText(sluice.owner, JSON.stringify({ appId, steps: [step("only", "Bash", params)] })),
};

/** Makes the call, approves whatever is asked, and gives its stream's events once all work has ended. */
async function makeCall(caller, appId, params) {
  let isSent = false;
  const sending = callers[caller](appId, params).finally(() => {
    isSent = true;
  });
  let events = [];
  await eventually(async () => {
    for (const { id } of await db().approval.findMany())
      await decideApproval(sluice.owner, id, { decision: "approve" });
    const wasSent = isSent;
    const type = caller === "pipeline_step" ? "run.created" : "session.created";
    const first = await db().event.findFirst({ where: { type, data: { path: ["appId"], equals: appId } } });
    events = first ? await readEvents(db(), first.streamId, { after: 0, limit: 1000 }) : [];
    const state = new StreamState();
    for (const event of events) state.apply(event);
    return wasSent && state.status;
  }).toBe("idle");
  await sending;
  return events;
}

const flat = (action) => (action.type === "chain" ? action.actions.flatMap(flat) : [action]);
/** In no order, since an outside agent's answer may leave a step, and its `hook_failed`, until later. */
const firings = (hooks) =>
  hooks
    .map(({ hookId, action, steps }) => JSON.stringify([hookId, action ? flat(action) : steps.map(({ step }) => step)]))
    .sort();
const fired = (hooks) => firings(hooks.filter(({ type }) => type === "fired"));
const reasons = (hooks) => hooks.map(({ hookId, type, reason }) => [hookId, type, reason]).sort();

test.each(sampleCallers)(
  "the engine, a dry run, a backtest and the trace agree on a call by: %s",
  async (caller) => {
    const outcomes = new Set();
    const property = fc.asyncProperty(anyApp, anyParams, async (file, params) => {
      const appId = await sluice.app({ ...structuredClone(file), runtime: { context: { auto_compact: false } } });
      const { app } = await loadApp(appId);
      const events = await makeCall(caller, appId, params);
      const dataOf = (type) => events.filter((event) => event.type === type).map(({ data }) => data);
      const own = (type) => dataOf(type).find(({ by }) => by.type !== "hook");
      const refused = own("call.refused");
      const asked = own("approval.requested")?.reason ?? dataOf("client.answered")[0]?.ask;
      const outcome = refused
        ? { type: "refused", by: refused.source ?? refused.refuser, reason: refused.reason }
        : { type: asked ? "asks" : "runs" };
      const live = firings(dataOf("hooks.planned").flatMap((plan) => plan.fired));
      outcomes.add(outcome.type);

      const replay = await replayOf(appId, app);
      const { tools } = replay.version;
      const result = own("call.finished")?.result;
      const run = dryRun(app, tools, sampleSchema.parse({ tool: "Bash", params, caller, result }));
      expect(run.outcome).toMatchObject(outcome);
      expect(run.outcome.params).toEqual(own("call.started")?.params);
      expect(fired(hooksIn(run))).toEqual(live);

      // A log step on `tool_end` and on `tool_refused` quotes the final command, so these two compare that too.
      const replayed = (await readRecordedHistory(appId, tools)).occurrences.map((occurrence) =>
        replay.decide(occurrence),
      );
      expect(replayed.findLast((decided) => decided.outcome).outcome).toMatchObject(outcome);
      expect(fired(replayed.flatMap(({ hooks }) => hooks))).toEqual(live);

      const state = new StreamState();
      const traced = [];
      for (const event of events) {
        if (event.type === "hooks.planned")
          traced.push(...(await traceAt(event.data, state, { appId, sessionId: "s" })).hooks);
        state.apply(event);
      }
      expect(fired(traced)).toEqual(live);
      expect(reasons(traced)).toEqual(reasons(hooksIn(run)));
    });
    await fc.assert(property, { seed: 7, numRuns: 20, endOnFailure: true });
    expect([...outcomes].sort()).toEqual(["asks", "refused", "runs"]);
  },
  90_000,
);
