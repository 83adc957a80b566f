import { describe, expect, test } from "vitest";
import { POST as postTool } from "@/app/api/v1/tools/[toolName]/route";
import { createToken } from "@/lib/services/accounts/tokens";
import { listEvents } from "@/lib/services/chats/events";
import { cancelSession } from "@/lib/services/chats/sessions";
import { rerun } from "@/lib/services/pipelines/rerun";
import { cancelRun, getRun } from "@/lib/services/pipelines/runs";
import { db } from "@/lib/store/db";
import { verifyChain } from "@/lib/store/log/verify";
import { eventually } from "@/test/chat";
import { ask, say, sh, step, usePipelines } from "@/test/pipelines";

const { sluice, pipes } = usePipelines();
const statuses = (run) => run.steps.map(({ status }) => status);

describe("a person's pipeline", () => {
  test("stops at the first failure, and can be run again from there", async () => {
    const note = step("note", "notify_user", { message: "Only once" });
    const failed = await pipes.run([
      note,
      step("look", "read_agent_output", { agentId: "latecomer" }),
      say("end", "{{steps.note}}"),
    ]);
    expect(statuses(failed)).toEqual(["succeeded", "failed", "skipped"]);
    expect(failed.error).toContain('The step look failed: There is no chat with the name or id "latecomer"');

    await sluice.chat({}, { name: "latecomer" });
    const again = await pipes.wait((await rerun(sluice.owner, failed.runId)).runId);
    expect(again).toMatchObject({ status: "succeeded", rerunOf: failed.runId });
    expect(again.steps[2].output.text).toBe(JSON.stringify(failed.steps[0].output));
    expect(await db().notification.count({ where: { message: "Only once" } })).toBe(1);
    await expect(rerun(sluice.owner, again.runId)).rejects.toMatchObject({ code: "conflict" });
  });

  test("is run again only once, however often that is asked for, and names its retry", async () => {
    const mail = step("mail", "notify_user", { channel: "email", message: "Once" });
    pipes.smtp.faults.push(550);
    const { runId } = await pipes.run([mail]);
    expect(await pipes.get(runId)).toMatchObject({ status: "failed", rerunId: null });

    const [first, second] = await Promise.all([rerun(sluice.owner, runId), rerun(sluice.owner, runId)]);
    await pipes.wait(first.runId);
    expect([second, await rerun(sluice.owner, runId)]).toEqual([first, first]);
    expect(await pipes.get(runId)).toMatchObject({ rerunId: first.runId });
    expect(pipes.smtp.mails).toHaveLength(1);
  });

  test("fails on a path that has no value, or a text over the limit, and names it", async () => {
    expect((await pipes.run([say("a"), say("b", "{{steps.a.constructor}}")])).error).toContain(
      "{{steps.a.constructor}}",
    );
    const large = await pipes.run([say("a", "x".repeat(900_000)), say("b", "{{steps.a.text}}".repeat(10)), say("c")]);
    expect(statuses(large)).toEqual(["succeeded", "failed", "skipped"]);
    expect(large.error).toContain("8 MiB");
  });

  test("fails on an output that was cut, unless its step asked for a part or only a figure is read", async () => {
    const appId = await sluice.app({ modules: { shell: {}, filesystem: {} } });
    const run = await pipes.run(
      [
        sh("list", "seq 5 > five"),
        step("part", "Read", { file_path: "five", limit: 2 }),
        sh("flood", "head -c 9000000 /dev/zero | tr '\\0' x"),
        say("fine", "{{steps.part.content}} {{steps.flood.exit_code}}"),
        say("whole", "{{steps.flood.stdout}}"),
      ],
      { appId },
    );
    expect(statuses(run)).toEqual(["succeeded", "succeeded", "succeeded", "succeeded", "failed"]);
    expect(run.error).toMatch(/steps\.flood\.stdout.* was cut.* 8 MiB/);
  });

  test("has an app's tools if it names one, and its own whatever that app grants", async () => {
    const appId = await sluice.app({ capabilities: { default_policy: "block", grant: [{ module: "shell" }] } });
    const steps = [
      say("name", "Q3 it's $HOME; id"),
      sh("echo", "printf %s {{steps.name.text}}"),
      step("tell", "notify_user", { message: "{{steps.echo.stdout}}" }),
      step("write", "workspace.write", { path: "a", content: "b" }),
    ];
    const run = await pipes.run(steps, { appId });
    expect(run.steps[1].output.stdout).toBe("Q3 it's $HOME; id");
    expect(statuses(run)).toEqual(["succeeded", "succeeded", "succeeded", "failed"]);
    expect(run.error).toContain("gate1_module");
  });

  test("is cancelled in mid-command, or while it waits for an agent", async () => {
    const busy = await sluice.chat({}, { name: "busy" });
    sluice.model.script({ hang: true });
    for (const first of [sh("nap", "sleep 60"), ask("ask", "busy")]) {
      const runId = await pipes.start([first, say("rest")], { appId: busy.appId });
      await eventually(async () => (await pipes.get(runId)).steps[0].input).not.toBeNull();
      await cancelRun(sluice.owner, runId);
      const run = await pipes.wait(runId);
      expect([run.status, ...statuses(run)]).toEqual(["cancelled", "cancelled", "skipped"]);
    }
    await cancelSession(sluice.owner, busy.id);
  });

  test("is not found by anyone else", async () => {
    const { runId } = await pipes.run([say("a")]);
    const other = { id: "user_other", email: "other@localhost", role: "admin" };
    for (const attempt of [getRun, cancelRun, rerun, (actor, id) => listEvents(actor, id, {})]) {
      await expect(attempt(other, runId)).rejects.toMatchObject({ code: "not_found" });
    }
  });

  test.each([
    ["notify_user", { message: "{{steps.a.b}} stays" }, 200, '"success":true'],
    ["read_agent_output", { agentId: "nobody" }, 200, '"success":false'],
    ["read_agent_output", { limit: 1 }, 422, "agentId"],
    ["run_tool_pipeline", { steps: [say("a", "\0\ud800")] }, 200, '"text":"␀\ufffd"'],
    ["run_tool_pipeline", { steps: [say("a"), say("a")] }, 422, "Step `a`"],
    ["run_tool_pipeline", { steps: [say("a")], delaySeconds: 5 }, 422, "use schedule_tool_pipeline"],
    ["run_tool_pipeline", { steps: [say("a")], appId: "gone" }, 422, "There is no app `gone`"],
    ["schedule_tool_pipeline", { name: "\0", steps: [say("a", "\0\ud800")], delaySeconds: 900 }, 200, "nextRunAt"],
    ["schedule_tool_pipeline", { steps: [say("a")] }, 422, "Say when it runs"],
    ["schedule_tool_pipeline", { steps: [say("a")], runAt: "2001-01-01T00:00:00Z" }, 422, "has passed"],
    ["list_schedules", {}, 200, '"status":"active"'],
    ["Bash", { command: "id" }, 404, "run_tool_pipeline"],
  ])("POST /api/v1/tools/%s with %j is %i", async (toolName, args, status, part) => {
    const { token } = await createToken(sluice.owner, { name: "test" });
    const init = { method: "POST", body: JSON.stringify(args), headers: { authorization: `Bearer ${token}` } };
    const response = await postTool(new Request("http://localhost/api", init), { params: { toolName } });
    expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(part)]);
  });
});

test("every run is on the audit chain", async () => {
  expect(await verifyChain()).toMatchObject({ ok: true });
});
