import { describe, expect, test } from "vitest";
import { listLoopItems } from "@/lib/services/pipelines/loop-items";
import { cancelRun, getRun } from "@/lib/services/pipelines/runs";
import { db } from "@/lib/store/db";
import { verifyChain } from "@/lib/store/log/verify";
import { eventually } from "@/test/chat";
import { ask, confirm, each, say, sh, step, tell, together, usePipelines } from "@/test/pipelines";

const { sluice, pipes } = usePipelines();
const statuses = (steps) => steps.map(({ status }) => status);
const numbers = (count) => Array.from({ length: count }, (_, index) => index);
const itemsOf = (runId, query) => listLoopItems(sluice.owner, runId, { page: 1, limit: 50, step: "each", ...query });

describe("if", () => {
  test("skips a step and continues, and a skipped step is read only with a fallback", async () => {
    const inputs = { level: { type: "number", default: 2 } };
    const steps = [
      { ...say("loud"), if: "inputs.level > 5" },
      { ...say("soft", "{{steps.loud.text ?? 'quiet'}}"), if: "not steps.loud and inputs.level == 2" },
    ];
    const run = await pipes.run(steps, { inputs });
    expect(run).toMatchObject({
      status: "succeeded",
      steps: [{ skipped: "condition" }, { output: { text: "quiet" } }],
    });
    const bare = await pipes.run([...steps, say("end", "{{steps.loud.text}}")], { inputs });
    expect(bare.error).toContain("The step loud was skipped");
  });

  test("the new roots stay plain text where they mean nothing", async () => {
    const text = "{{item}} {{index}} {{inputs.a}} {{error.message}}";
    expect((await pipes.run([say("a", text)])).steps[0].output.text).toBe(text);
  });
});

describe("forEach", () => {
  test("gives each item's outputs in order, and an inner loop reads the outer item", async () => {
    const inner = each("cells", "{{item.cells}}", [say("cell", "{{steps.each.item.name}}{{index}}={{item}}")]);
    const rows = [
      { name: "a", cells: [5, 6] },
      { name: "b", cells: [] },
      { name: "c", cells: [7] },
    ];
    const run = await pipes.run([each("each", rows, [inner], { concurrency: 3 }), say("all", "{{steps.each.text}}")]);
    expect(run.steps[0].output).toMatchObject({ count: 3, failed: 0 });
    expect(run.steps[0].output.results[2].cells.results).toEqual([{ cell: { text: "c0=7" } }]);
    expect(run.steps[1].output.text).toBe("a0=5\na1=6\nc0=7");
    expect(run.steps[0].progress.steps["each.cells.cell"]).toEqual({ succeeded: 3 });
  });

  test("stops at the first failed item, or continues and lists it first", async () => {
    const [items, body] = [[{ n: 1 }, {}, { n: 3 }], [say("line", "{{item.n}}")]];
    const stopped = await pipes.run([each("each", items, body), say("end")]);
    expect(stopped).toMatchObject({ status: "failed", stoppedAt: "each[1].line" });
    expect(stopped.error).toContain("The step each[1].line failed: There is no value at {{item.n}}");
    expect(stopped.steps[0].progress.items).toEqual({ succeeded: 1, failed: 1, skipped: 1 });

    const run = await pipes.run([each("each", items, body, { continueOnError: true }), say("end")]);
    expect(run).toMatchObject({ status: "succeeded", stoppedAt: null });
    expect(run.steps[0].output).toMatchObject({
      text: "1\n3",
      failed: 1,
      errors: [{ index: 1, step: "each[1].line" }],
    });
    expect(await itemsOf(run.runId, { limit: 2 })).toMatchObject({
      items: [{ index: 1 }, { index: 0 }],
      hasMore: true,
    });
  });

  test("runs no more items at once than its concurrency, also while they wait for an agent", async () => {
    await pipes.useScriptedDefault();
    let [busy, most] = [0, 0];
    sluice.model.respond(({ messages }) => {
      most = Math.max(most, ++busy);
      setTimeout(() => busy--, 290);
      return {
        text: `Saw ${messages.filter(({ role }) => role === "user").map(({ content }) => content)}`,
        delayMs: 300,
      };
    });
    const body = [step("make", "create_agent", { name: "Checker" }), ask("ask", "checker", "n{{item}}")];
    const run = await pipes.run([each("each", numbers(5), body, { concurrency: 2 })]);
    expect(run.steps[0].output.text).toBe("Saw n0\nSaw n1\nSaw n2\nSaw n3\nSaw n4");
    expect(most).toBe(2);
  });

  test("takes 1,000 items, of which a preview holds three", async () => {
    const { runId, steps } = await pipes.run([
      each("each", numbers(1000), [say("line", "{{item}}")], { concurrency: 50 }),
    ]);
    expect(steps[0].output.results.map(({ line }) => Number(line.text))).toEqual(numbers(1000));
    const preview = await getRun(sluice.owner, runId, { preview: true });
    expect(preview.steps[0]).toMatchObject({
      output: { count: 1000, results: { length: 3 } },
      progress: { total: 1000 },
    });
  });

  const mark = [tell("tell", "Past a limit")];
  test.each([
    ["1,001 items", numbers(1001), mark, "1,000 items at most"],
    ["too many calls", numbers(1000), [...mark, ...numbers(10).map((n) => say(`s${n}`))], "10,000 calls at most"],
    [
      "too many in an inner loop",
      numbers(200),
      [...mark, each("inner", "{{inputs.list}}", [say("a")])],
      "10,000 calls",
    ],
    ["what is no list", { a: 1 }, mark, "must be a list, not a map"],
  ])("fails before its first item on %s", async (_, list, body, error) => {
    const inputs = { list: { type: Array.isArray(list) ? "array" : "object", default: list } };
    expect((await pipes.run([each("each", "{{inputs.list}}", body)], { inputs })).error).toContain(error);
    expect(await pipes.told("Past a limit")).toBe(0);
  });

  test("is cancelled with its items under way", async () => {
    const appId = await sluice.app({ modules: { shell: {} } });
    const runId = await pipes.start([each("each", numbers(4), [sh("nap", "sleep 60")], { concurrency: 2 })], { appId });
    await eventually(async () => (await pipes.get(runId)).steps[0].progress?.items.running).toBe(2);
    await cancelRun(sluice.owner, runId);
    const run = await pipes.wait(runId);
    expect([run.status, run.steps[0].progress.items]).toEqual(["cancelled", { cancelled: 2, skipped: 2 }]);
  });
});

describe("parallel", () => {
  test("runs its branches at once, and later steps read them", async () => {
    const appId = await sluice.app({ modules: { shell: {} } });
    const meet = (id, other) => sh(id, `touch ${id}; until [ -e ${other} ]; do sleep 0.05; done; printf ${id}`);
    const steps = [
      together("both", [meet("a", "b"), meet("b", "a")]),
      say("end", "{{steps.a.stdout}}{{steps.both.b.stdout}}"),
    ];
    expect((await pipes.run(steps, { appId })).steps[1].output.text).toBe("ab");
  });

  test("a branch continues after its agent's reply while another is still running", async () => {
    const chat = await sluice.chat({ modules: { shell: {} } });
    sluice.model.script({ text: "Done." });
    const signals = each("signals", [1], [ask("ask", chat.id), sh("signal", "touch replied")]);
    const waits = sh("waits", "until [ -e replied ]; do sleep 0.05; done");
    expect((await pipes.run([together("both", [signals, waits])], { appId: chat.appId })).status).toBe("succeeded");
  });

  test("withdraws an approval once another branch has failed", async () => {
    const broken = step("look", "read_agent_output", { agentId: "nobody" });
    const run = await pipes.ended(await pipes.start([together("both", [confirm("ok"), broken])]));
    expect([run.stoppedAt, ...statuses(run.steps[0].steps)]).toEqual(["look", "cancelled", "failed"]);
    expect(await db().approval.count({ where: { streamId: run.runId } })).toBe(0);
  });
});

describe("timeout", () => {
  test.each([
    ["a command", () => ({ ...sh("slow", "sleep 60"), timeout: 0.3 })],
    ["a wait for an agent", (chat) => ({ ...ask("slow", chat.id), timeout: 0.3 })],
    ["a loop", () => each("slow", [1, 2], [sh("nap", "sleep 60")], { timeout: 0.3 })],
    ["a group that waits", (chat) => together("slow", [confirm("ok"), ask("ask", chat.id)], { timeout: 0.3 })],
  ])("ends %s", async (_, slow) => {
    const chat = await sluice.chat({ modules: { shell: {} } });
    sluice.model.script({ text: "Late.", delayMs: 4000 });
    const run = await pipes.ended(await pipes.start([slow(chat)], { appId: chat.appId }));
    expect(run.error).toBe("The step slow failed: It took longer than its timeout of 0.3 s.");
  });
});

test("onFailure steps read the error, run only after a failure, and leave the run failed", async () => {
  const onFailure = [say("why", "{{error.step}}: {{error.message}}"), say("worse", "{{steps.why.missing}}")];
  const run = await pipes.run([step("look", "read_agent_output", { agentId: "nobody" }), say("end")], { onFailure });
  expect([run.status, ...statuses([...run.steps, ...run.onFailure])].join()).toBe(
    "failed,failed,skipped,succeeded,failed",
  );
  expect(run.onFailure[0].output.text).toMatch(/^look: There is no chat/);
  expect(run.error).toMatch(/^The step look failed.*\nThen the onFailure step worse failed/);
  expect(statuses((await pipes.run([say("a")], { onFailure })).onFailure)).toEqual(["skipped", "skipped"]);
});

test("every run is on the audit chain", async () => {
  expect(await verifyChain()).toMatchObject({ ok: true });
});
