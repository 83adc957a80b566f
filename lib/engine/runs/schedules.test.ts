import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { stringify } from "yaml";
import { startWorker } from "@/lib/engine/worker/worker";
import { freePort } from "@/lib/host/free-port";
import { cancelSession } from "@/lib/services/chats/sessions";
import {
  deletePipeline,
  getPipeline,
  getPipelineVersion,
  runSavedPipeline,
  savePipeline,
} from "@/lib/services/pipelines/pipelines";
import { cancelRun } from "@/lib/services/pipelines/runs";
import * as schedules from "@/lib/services/pipelines/schedules";
import { db } from "@/lib/store/db";
import { wake } from "@/lib/store/log/streams";
import { queueDueJob } from "@/lib/store/pipelines/schedules";
import { eventually } from "@/test/chat";
import { ask, say, step, usePipelines } from "@/test/pipelines";
import { startWebServer } from "@/test/web-server";
import { startDueRun } from "./start-due-run";

const { sluice, pipes } = usePipelines();
const steps = [say("a")];
const day = 86_400;
const zero = Date.parse("2090-03-01T01:00:00Z");
const timeAt = (seconds) => new Date(zero + seconds * 1000).toISOString();
const secondsOf = (time) => (Date.parse(time) - zero) / 1000;

/** Stops Sluice's clock, some seconds after `zero`. */
const setClock = (seconds) => vi.setSystemTime(timeAt(seconds));
afterEach(async () => {
  vi.useRealTimers();
  // Mail about a failed run would meet the faults that the next test sets up.
  const unsent = () =>
    db().$queryRaw`SELECT id FROM graphile_worker.jobs WHERE queue_name = 'mail' AND last_error IS NULL`;
  await eventually(unsent).toEqual([]);
});

/** Has the schedule's job run at that moment, twice at once. */
async function tick(scheduleId, seconds) {
  setClock(seconds);
  await Promise.all([startDueRun({ scheduleId }), startDueRun({ scheduleId })]);
}

/** The same, and waits for any run that it starts. */
async function runAt(scheduleId, ...moments) {
  for (const seconds of moments) {
    await tick(scheduleId, seconds);
    for (const { runId } of await pipes.runs({ scheduleId })) await pipes.wait(runId);
  }
}

async function schedule(pipeline) {
  setClock(-10);
  return pipes.schedule({ runAt: timeAt(0), steps, ...pipeline });
}

const viewOf = (id) => schedules.getSchedule(sluice.owner, id);
const dueTimes = async (scheduleId) =>
  (await pipes.runs({ scheduleId })).flatMap(({ dueAt }) => (dueAt ? secondsOf(dueAt) : [])).sort((a, b) => a - b);
const skipsOf = async (id) =>
  (await schedules.listSkippedSlots(sluice.owner, id, { page: 1, limit: 200 })).skipped.reverse();
const skips = async (id) => (await skipsOf(id)).map(({ dueAt, reason }) => `${secondsOf(dueAt)} ${reason}`);
const deeds = async (id) =>
  (await db().event.findMany({ where: { type: "change.made" }, orderBy: { seq: "asc" } })).flatMap(({ data }) =>
    data.id === id ? data.deed : [],
  );

describe("a daily report", () => {
  const report = (source, editor, ...first) => ({
    delaySeconds: 1800,
    recurrence: { everySeconds: day, maxRuns: 14 },
    steps: [
      ...first,
      step("notes", "read_agent_output", { agentId: source, limit: 2 }),
      say("brief", "Boil this down:\n\n{{steps.notes.messages}}"),
      ask("edit", editor, "{{steps.brief.text}}"),
      step("digest", "read_agent_output", { agentId: editor, limit: 5 }),
      step("mail", "notify_user", { channel: "email", message: "Field notes:\n\n{{steps.digest.messages}}" }),
    ],
  });
  const mails = () => pipes.smtp.mails.map(({ subject, recipients, text }) => [subject, ...recipients, text.trim()]);
  const mailOf = (reply) => ["Field notes", sluice.owner.email, `Field notes:\n\n[2090-03-01 01:30 UTC] ${reply}`];

  test("reads one agent after its delay, has another sum that up, and mails the new reply", async () => {
    setClock(0);
    const surveyor = await sluice.chat({}, { name: "surveyor" });
    await sluice.chat(surveyor.appId, { name: "editor" });
    sluice.model.script("Packed the van.", "Mapped the north field.", "Mapped the pond.", "Two areas are mapped.");
    for (let turn = 0; turn < 3; turn++) await surveyor.say();

    const id = await pipes.schedule(report("surveyor", "editor"));
    await runAt(id, 1799);
    expect(await dueTimes(id)).toEqual([]);
    await runAt(id, 1800);
    expect(sluice.sent().at(-1).content).toBe(
      "Boil this down:\n\n[2090-03-01 01:00 UTC] Mapped the north field.\n\n[2090-03-01 01:00 UTC] Mapped the pond.",
    );
    expect(mails()).toEqual([mailOf("Two areas are mapped.")]);
    expect(await viewOf(id)).toMatchObject({ nextRunAt: timeAt(1800 + day), runsLeft: 13 });
  });

  test("can first create that other agent, on the default model", async () => {
    setClock(0);
    await pipes.useScriptedDefault();
    await sluice.chat({}, { name: "quiet" });
    sluice.model.script("Nothing happened.");
    const made = step("new", "create_agent", { name: "Reporter", instructions: "Be brief." });
    await runAt(await pipes.schedule(report("quiet", "{{steps.new.id}}", made)), 1800);
    expect(sluice.sent()[0].content).toContain("Be brief.");
    expect(mails()).toEqual([mailOf("Nothing happened.")]);
  });
});

describe("due times", () => {
  test("two workers make three runs of a schedule with maxRuns: 3", async () => {
    onTestFinished((await startWorker()).stop);
    const id = await schedule({ recurrence: { everySeconds: 60, maxRuns: 3 } });
    for (const seconds of [0, 60, 120, 180]) {
      setClock(seconds);
      await queueDueJob(db(), id, new Date());
      await runAt(id, seconds);
    }
    expect(await dueTimes(id)).toEqual([0, 60, 120]);
    expect(await viewOf(id)).toMatchObject({ status: "finished", runsLeft: 0, nextRunAt: null });
  });

  test("one that is edited twice and deleted a second early never runs", async () => {
    const id = await schedule({});
    for (const due of [30, 60])
      await schedules.editSchedule(sluice.owner, id, stringify({ runAt: timeAt(due), steps }));
    await runAt(id, 0, 30, 59);
    await schedules.deleteSchedule(sluice.owner, id);
    await runAt(id, 60);
    expect(await pipes.runs({ scheduleId: id })).toEqual([]);
    expect(await deeds(id)).toEqual(["created", "edited", "edited", "deleted"]);
  });

  test("a run of 150 s overlaps with none, and the slots that it skips are shown", async () => {
    const slow = await sluice.chat();
    sluice.model.script({ hang: true }, "Quick this time.");
    const id = await schedule({ recurrence: { everySeconds: 60, maxRuns: 2 }, steps: [ask("a", slow.id)] });
    for (const seconds of [0, 60, 120]) await tick(id, seconds);
    await expect(schedules.runScheduleNow(sluice.owner, id)).rejects.toMatchObject({ code: "conflict" });
    await eventually(() => sluice.model.requests).toHaveLength(1);
    setClock(150);
    await cancelSession(sluice.owner, slow.id);
    await runAt(id, 150, 180);
    expect(await dueTimes(id)).toEqual([0, 180]);
    expect(await skips(id)).toEqual(["60 overlap", "120 overlap"]);
  });

  test("a daily one keeps its hour through a run by hand and three days down, and catches up once", async () => {
    const id = await schedule({ recurrence: { everySeconds: day, maxRuns: 5 } });
    await runAt(id, 0);
    setClock(10.5 * 3600);
    await pipes.wait((await schedules.runScheduleNow(sluice.owner, id)).runId);
    await runAt(id, 3.5 * day);
    expect(await dueTimes(id)).toEqual([0, 3 * day]);
    expect(await skips(id)).toEqual([`${day} downtime`, `${2 * day} downtime`]);
    expect(await viewOf(id)).toMatchObject({ nextRunAt: "2090-03-05T01:00:00.000Z", runsLeft: 3 });
  });

  test.each([
    ["skip", "30 2 * * *", "2027-03-14", "07:00"],
    ["repeat", "30 1 * * *", "2027-11-07", "05:30"],
  ])("a time that New York's clocks %s runs once that night", async (_, cron, date, due) => {
    const at = (time) => secondsOf(`${date}T${time}Z`);
    setClock(at("04:00"));
    const scheduleId = await pipes.schedule({ recurrence: { cron, timezone: "America/New_York" }, steps });
    await runAt(scheduleId, ...["05:30", "06:00", "06:30", "07:00", "07:30", "08:30"].map(at));
    expect(await dueTimes(scheduleId)).toEqual([at(due)]);
    expect(await skips(scheduleId)).toEqual([]);
  });

  test("after a very long downtime, the last slot listed represents the rest", async () => {
    const id = await schedule({ recurrence: { cron: "* * * * *", maxRuns: 1 } });
    await runAt(id, 30 * day);
    expect(await dueTimes(id)).toEqual([30 * day]);
    expect((await skipsOf(id)).slice(99)).toMatchObject([{ dueAt: timeAt(99 * 60), through: timeAt(30 * day - 60) }]);
  });

  test("a paused one doesn't run, stays paused through an edit, and resumes on its own beat", async () => {
    const recurrence = { everySeconds: 100 };
    const id = await schedule({ recurrence });
    await schedules.pauseSchedule(sluice.owner, id);
    await schedules.editSchedule(sluice.owner, id, stringify({ runAt: timeAt(0), recurrence, steps: [say("b")] }));
    await runAt(id, 0, 250);
    expect(await schedules.resumeSchedule(sluice.owner, id)).toMatchObject({ nextRunAt: timeAt(300) });
    await runAt(id, 300);
    expect(await pipes.runs({ scheduleId: id })).toMatchObject([{ dueAt: timeAt(300), name: "b" }]);
    expect(await deeds(id)).toEqual(["created", "paused", "edited", "resumed"]);
    await schedules.deleteSchedule(sluice.owner, id);
  });

  test("sinceLastRun reads each reply once", async () => {
    const chat = await sluice.chat();
    sluice.model.script("One.", "Two.");
    const read = step("read", "read_agent_output", { agentId: chat.id, sinceLastRun: true });
    const id = await schedule({ recurrence: { everySeconds: 60, maxRuns: 3 }, steps: [read] });
    const seen = [];
    for (const seconds of [0, 60, 120]) {
      if (seconds !== 60) await chat.say();
      await runAt(id, seconds);
      const { runId } = (await pipes.runs({ scheduleId: id })).find(({ dueAt }) => dueAt === timeAt(seconds));
      seen.push((await pipes.get(runId)).steps[0].output.messages.map(({ text }) => text));
    }
    expect(seen).toEqual([["One."], [], ["Two."]]);
  });

  test("a user has 100 active ones at most", async () => {
    const remaining = 100 - (await db().schedule.count({ where: { status: "active" } }));
    const row = { userId: sluice.owner.id, name: "filler", definition: {}, timedAt: new Date(), status: "active" };
    await db().schedule.createMany({
      data: Array.from({ length: remaining - 1 }, (_, index) => ({ ...row, id: `${index}` })),
    });
    onTestFinished(() => db().schedule.deleteMany());
    const outcomes = await Promise.allSettled([schedule({}), schedule({})]);
    expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringContaining("100 active")]);
  });
});

describe("failures", () => {
  const mail = (more) => step("mail", "notify_user", { channel: "email", message: "Hi" }, more);

  /** Moves the clock to the step's next attempt, and gives the seconds that it had to wait. */
  async function retry(runId, attempts) {
    await eventually(async () => (await pipes.get(runId)).steps[0]).toMatchObject({ attempts, waitingFor: "retry" });
    const at = Date.parse((await pipes.get(runId)).steps[0].retryAt);
    const waited = (at - Date.now()) / 1000;
    vi.setSystemTime(at);
    await wake(db(), runId);
    return waited;
  }

  test("a scheduled run retries a temporary failure with backoff, under one Message-ID", async () => {
    pipes.smtp.faults.push(451, 451);
    const id = await schedule({ steps: [mail()] });
    await tick(id, 0);
    const [{ runId }] = await pipes.runs({ scheduleId: id });
    expect([await retry(runId, 1), await retry(runId, 2)]).toEqual([1, 2]);
    expect(await pipes.wait(runId)).toMatchObject({ status: "succeeded" });
    const attempts = pipes.smtp.attempts.filter(({ text }) => text.trim() === "Hi");
    expect(attempts.map(({ messageId }) => messageId)).toEqual(Array(3).fill(attempts[0].messageId));
  });

  test("a scheduled run asks again when the other agent's model was unreachable", async () => {
    const chat = await sluice.chat();
    sluice.model.respond(() => ({ status: 429, message: "Slow down", headers: { "retry-after": "0" } }));
    const id = await schedule({ steps: [ask("a", chat.id)] });
    await tick(id, 0);
    const [{ runId }] = await pipes.runs({ scheduleId: id });
    await eventually(async () => (await pipes.get(runId)).steps[0].waitingFor).toBe("retry");
    sluice.model.script("Back online.");
    await retry(runId, 1);
    expect((await pipes.wait(runId)).steps).toMatchObject([{ attempts: 2, output: { text: "Back online." } }]);
  });

  test("a scheduled run waits for an unreachable destination, but not for one that refuses", async () => {
    const { url } = await startWebServer(({ path }) => ({
      status: Number(path.slice(1)),
      headers: { "retry-after": "60" },
    }));
    const webhook = (status) => ({ adapter: "webhook", config: { url: `${url}/${status}` } });
    const databases = [{ name: "off", kind: "postgres", dsn: `postgres://me@127.0.0.1:${await freePort()}/off` }];
    const providers = { busy: webhook(503), gone: webhook(410) };
    const local = { config: { allow_private_hosts: true } };
    const modules = {
      http: local,
      web: local,
      database: { config: { databases } },
      channels: { config: { providers } },
    };
    const appId = await sluice.app({ modules, capabilities: { default_policy: "auto", max_risk_level: "high" } });
    const [waits, fails] = [{ waitingFor: "retry" }, { status: "failed" }];
    for (const [tool, args, outcome] of [
      ["http.get", { url: `${url}/503` }, waits],
      ["http.get", { url: `${url}/404` }, fails],
      ["web.fetch", { url: `${url}/429` }, waits],
      ["database.execute", { connection_id: "off", query: "SELECT 1" }, waits],
      ["channels.send_message", { provider: "busy", text: "Hi" }, waits],
      ["channels.send_message", { provider: "gone", text: "Hi" }, fails],
    ]) {
      const id = await schedule({ appId, steps: [step("a", tool, args)] });
      await tick(id, 0);
      const [{ runId }] = await pipes.runs({ scheduleId: id });
      await eventually(async () => (await pipes.get(runId)).steps).toMatchObject([{ ...outcome, attempts: 1 }]);
      if (outcome === waits) await cancelRun(sluice.owner, runId);
    }
  });

  test("a run by hand retries only as often as its step says", async () => {
    setClock(0);
    pipes.smtp.faults.push(451, 550, 550, 550);
    expect((await pipes.run([mail()])).steps).toMatchObject([{ status: "failed", attempts: 1 }]);
    const runId = await pipes.start([mail({ retries: 1 })]);
    await retry(runId, 1);
    expect((await pipes.wait(runId)).steps).toMatchObject([{ status: "failed", attempts: 2 }]);

    const cancelled = await pipes.start([mail({ retries: 5 })]);
    await eventually(async () => (await pipes.get(cancelled)).steps[0].waitingFor).toBe("retry");
    await cancelRun(sluice.owner, cancelled);
    expect(await pipes.wait(cancelled)).toMatchObject({ status: "cancelled", steps: [{ attempts: 1 }] });
  });

  test("a scheduled run that fails for good tells its user, in the inbox and by mail", async () => {
    const id = await schedule({ name: "Weekly digest", steps: [ask("a", "nobody")] });
    await runAt(id, 0);
    const [{ runId }] = await pipes.runs({ scheduleId: id });
    expect(await db().notification.findMany({ where: { runId } })).toMatchObject([
      { title: '"Weekly digest" failed', message: expect.stringContaining("nobody") },
    ]);
    await eventually(() => pipes.smtp.mails).toMatchObject([{ text: expect.stringContaining(`/runs/${runId}`) }]);
  });
});

describe("a saved pipeline", () => {
  const save = (name, file, replaces) => savePipeline(sluice.owner, { name, text: stringify(file), replaces });
  const daily = { delaySeconds: 100, recurrence: { everySeconds: day }, steps };

  test("sent twice is one pipeline, one version and one schedule", async () => {
    setClock(0);
    const [first, second] = await Promise.all([save("twice", daily), save("twice", daily)]);
    expect(first).toMatchObject({ version: 1, nextRunAt: timeAt(100) });
    setClock(50);
    expect([second, await save("twice", daily)]).toEqual([first, first]);
    expect(await deeds(first.id)).toEqual(["saved"]);
  });

  test("has a schedule that follows its text, and moves only when the timing changes", async () => {
    setClock(0);
    const { id, scheduleId } = await save("follow", daily);
    setClock(50);
    const renamed = { ...daily, steps: [say("b")] };
    expect(await save("follow", renamed, 1)).toMatchObject({ version: 2, scheduleId, nextRunAt: timeAt(100) });
    await expect(save("follow", daily, 1)).rejects.toMatchObject({ code: "stale" });
    expect((await getPipelineVersion(sluice.owner, id, 1)).text).toBe(stringify(daily));

    await runAt(scheduleId, 100);
    const [{ runId }] = await pipes.runs({ pipelineId: id });
    expect(await pipes.get(runId)).toMatchObject({ name: "follow", pipelineVersion: 2, steps: [{ id: "b" }] });
    expect(await save("follow", { ...daily, delaySeconds: 5 })).toMatchObject({ nextRunAt: timeAt(105) });
    expect(await save("follow", { steps })).toMatchObject({ scheduleId: null });
    await expect(viewOf(scheduleId)).rejects.toMatchObject({ code: "not_found" });
  });

  test("loses its timing with its schedule, so that the next save revives none", async () => {
    const untimed = `# Mine.\nname: Rent\n${stringify({ steps })}`;
    const text = untimed + stringify({ delaySeconds: 100, recurrence: { everySeconds: day } });
    const { id, scheduleId } = await savePipeline(sluice.owner, { name: "rent", text });
    await schedules.deleteSchedule(sluice.owner, scheduleId);
    expect(await getPipeline(sluice.owner, id)).toMatchObject({ version: 2, text: untimed, schedule: null });
  });

  test("keeps its app's files from run to run, and its runs once it is deleted", async () => {
    const append = step("add", "workspace.write", { path: "laps", content: "x", append: true });
    const { id } = await save("laps", { appId: await sluice.app(), steps: [append] });
    const lap = async () => pipes.wait((await runSavedPipeline(sluice.owner, "laps")).runId);
    const [first, second] = [await lap(), await lap()];
    expect(second.sessionId).toBe(first.sessionId);
    expect(await db().workspaceFile.findMany({ where: { sessionId: first.sessionId } })).toMatchObject([{ size: 2 }]);
    await deletePipeline(sluice.owner, id);
    expect(await pipes.runs({ pipelineId: id })).toHaveLength(2);
  });
});
