import { afterEach, expect, onTestFinished, test } from "vitest";
import { limits } from "@/lib/core/limits";
import { readApp } from "@/lib/core/spec/read-app";
import { auditQuery } from "@/lib/services/audit/entries";
import { listFailedActions, retryAction } from "@/lib/services/audit/failed-actions";
import { endSession } from "@/lib/services/chats/sessions";
import { traceOf } from "@/lib/services/chats/trace";
import { db } from "@/lib/store/db";
import { bash, calls, eventually } from "@/test/chat";
import { sh, usePipelines } from "@/test/pipelines";

const { sluice, pipes } = usePipelines();

const usual = { ...limits };
afterEach(() => void Object.assign(limits, usual));
const giveUpSoon = () => Object.assign(limits, { actionRetrySeconds: 0.5 });

const notify = (on, more) => ({ id: "tell", on, action: { type: "notify", message: "Ran" }, ...more });
const note = (on) => ({
  id: on,
  on,
  action: { type: "pipe", to: "workspace.write", map: { path: "seen", content: `${on} ` }, extra: { append: true } },
});
const hooks = [notify("tool_end"), ...["tool_end", "hook_failed", "error", "turn_end"].map(note)];
const failedIn = async (session) => (await listFailedActions(sluice.owner, auditQuery.parse({ session }))).actions;

/** Makes inserts fail or run `body`, at once or only at the commit. Returns the function that repairs the table. */
async function breakTable(table, { atCommit = false, body = "RAISE 'No'" } = {}) {
  const run = (sql) => db().$executeRawUnsafe(sql);
  await run(`CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${body}; END $$`);
  const when = atCommit ? "INITIALLY DEFERRED" : "";
  await run(`CREATE CONSTRAINT TRIGGER broken AFTER INSERT ON ${table} ${when} FOR EACH ROW EXECUTE FUNCTION refuse()`);
  const repair = () => run(`DROP TRIGGER IF EXISTS broken ON ${table}`);
  onTestFinished(repair);
  return repair;
}

/** Wakes a chat as a worker does that has failed on it many times. */
const wakeAfterManyFailures = (streamId) =>
  db().$executeRaw`SELECT graphile_worker.add_job('advance', ${JSON.stringify({ streamId, failures: 8 })}::json)`;

async function storeVersion(appId, edit) {
  const { yaml } = await db().appVersion.findFirstOrThrow({ where: { appId } });
  await db().appVersion.create({ data: { appId, version: 2, yaml: edit(yaml), authorId: sluice.owner.id } });
  await db().app.update({ where: { id: appId }, data: { version: 2 } });
}

test.each([
  ["notifications", 6000, false],
  ["notifications", 500, true],
  ["workspace_files", 1000, false],
  ["workspace_files", 500, true],
])("when %s fails for %d ms (at the commit: %s), each action is done once", async (table, ms, atCommit) => {
  const chat = await sluice.chat({ hooks });
  const repair = await breakTable(table, { atCommit });
  sluice.model.script(bash("true"));
  await chat.send();
  await eventually(() => chat.events("call.finished")).not.toEqual([]);
  await new Promise((resolve) => setTimeout(resolve, ms));
  await repair();

  expect(await chat.answer()).toMatchObject({ status: "completed" });
  expect(await db().notification.count({ where: { sessionId: chat.id } })).toBe(1);
  expect(await chat.file("seen")).toBe("tool_end turn_end ");
});

test("a pipe to the workspace commits its write, its call and its outcome together", async () => {
  const chat = await sluice.chat({ hooks: [note("tool_end")] });
  sluice.model.script(calls("workspace.glob", { pattern: "*" }));
  await chat.say();

  const together = await db().$queryRaw`
    SELECT type FROM events WHERE stream_id = ${chat.id}
      AND xmin = (SELECT xmin FROM workspace_files WHERE session_id = ${chat.id}) ORDER BY seq`;
  expect(together.slice(-3).map(({ type }) => type)).toEqual(["call.started", "call.finished", "action.finished"]);
});

test("the next call and the next prompt see a tool's write, however slow its commit is", async () => {
  const chat = await sluice.chat({ modules: { workspace: {}, memory: {} } });
  for (const table of ["workspace_files", "memory_notes"]) {
    await breakTable(table, { atCommit: true, body: "PERFORM pg_sleep(0.2); RETURN NULL" });
  }
  const inOrder = [
    { name: "workspace.write", args: { path: "a", content: "written" } },
    { name: "workspace.read", args: { path: "a" } },
    { name: "memory.remember", args: { content: "The port is 5433" } },
  ];
  sluice.model.script({ calls: inOrder });
  await chat.say();

  expect(sluice.results()[1].data.content).toContain("written");
  expect(sluice.sent()[0].content).toContain("The port is 5433");
});

test("an action that keeps failing is recorded as failed, fires hook_failed, stops no other and can be retried", async () => {
  giveUpSoon();
  const chat = await sluice.chat({ hooks });
  const repair = await breakTable("notifications");
  sluice.model.script(bash("true"));

  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(await chat.file("seen")).toBe("hook_failed tool_end turn_end ");
  const failed = await failedIn(chat.id);
  expect(failed).toMatchObject([{ hooks: ["tell"] }]);

  await repair();
  await retryAction(sluice.owner, failed[0]);
  await eventually(() => db().notification.count({ where: { sessionId: chat.id } })).toBe(1);
});

test("the same holds in a pipeline run", async () => {
  giveUpSoon();
  const appId = await sluice.app({ hooks });
  await breakTable("notifications");
  const run = await pipes.wait(await pipes.start([sh("a", "true")], { appId }));

  expect(run).toMatchObject({ status: "succeeded" });
  expect(await failedIn(run.runId)).toMatchObject([{ hooks: ["tell"] }]);
});

test("a hook whose fires can't be counted fails alone", async () => {
  giveUpSoon();
  const chat = await sluice.chat({ hooks: [notify("tool_end", { max_fires: 5 }), note("tool_end")] });
  await breakTable("hook_tallies");
  sluice.model.script(bash("true"));

  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(await chat.file("seen")).toBe("tool_end ");
  expect(await failedIn(chat.id)).toMatchObject([{ error: expect.stringContaining("could not be counted") }]);
});

test("when the worker gives up on a chat, only the action that is next fails, and its approval leaves the inbox", async () => {
  const ask = { id: "ask", on: "turn_start", action: { type: "shell", command: "true" } };
  const capabilities = { approve: ["shell"], grant: ["workspace"] };
  const chat = await sluice.chat({ hooks: [ask, note("turn_start"), ...hooks], capabilities });
  await chat.say();
  await eventually(() => db().stream.findUnique({ where: { id: chat.id } })).toMatchObject({ owner: null });
  await wakeAfterManyFailures(chat.id);

  await eventually(() => chat.events("turn.ended")).toMatchObject([{ status: "completed" }]);
  expect(await chat.file("seen")).toBe("hook_failed turn_start turn_end ");
  expect(await failedIn(chat.id)).toMatchObject([{ hooks: ["ask"] }]);
  expect(await chat.approval()).toBeUndefined();
});

test("a turn that is abandoned fires error and turn_end, and its approval leaves the inbox", async () => {
  const chat = await sluice.chat({ hooks, capabilities: { approve: ["shell"], grant: ["workspace"] } });
  sluice.model.script(bash("true"));
  await chat.say();
  await eventually(() => db().stream.findUnique({ where: { id: chat.id } })).toMatchObject({ owner: null });
  await wakeAfterManyFailures(chat.id);

  await eventually(() => chat.events("turn.ended")).toMatchObject([{ status: "failed" }]);
  expect(await chat.file("seen")).toBe("error turn_end ");
  expect(await chat.approval()).toBeUndefined();
});

test("error, turn_end and session_end fire in a chat whose agent has left the app", async () => {
  const agents = ["lead", "helper"].map((id) => ({ id, brain: sluice.brain() }));
  const app = { hooks: [...hooks, note("session_end")] };
  const chat = await sluice.chat({ ...app, agents });
  await db().session.update({ where: { id: chat.id }, data: { agentId: "helper" } });
  await sluice.app({ ...app, id: chat.appId, agents: [agents[0]] });

  expect(await chat.say()).toMatchObject({ status: "failed", error: expect.stringContaining("agent named helper") });
  await endSession(sluice.owner, chat.id);
  await eventually(() => chat.file("seen")).toBe("error turn_end session_end ");
  const { seq } = (await chat.log()).findLast(({ type }) => type === "hooks.planned");
  expect((await traceOf(sluice.owner, chat.id, seq)).hooks).toMatchObject([{ type: "fired" }]);
});

test("a stored version runs though it no longer passes the checks", async () => {
  const chat = await sluice.chat({ hooks: [...hooks, { on: "stop", action: { type: "shell", command: "echo hi" } }] });
  await storeVersion(chat.appId, (yaml) => {
    const refused = yaml.replace("echo hi", "echo `echo {{session.id}}`");
    expect(readApp(refused).app).toBeNull();
    return refused;
  });

  expect(await chat.say()).toMatchObject({ status: "completed" });
  expect(await chat.file("seen")).toContain("turn_end ");
});

test("when the current version can't be read at all, the one before it is told of the failed turn and the end", async () => {
  const chat = await sluice.chat({ hooks: [...hooks, note("session_end")] });
  await storeVersion(chat.appId, () => "app: 1");

  expect(await chat.say()).toMatchObject({ status: "failed", error: expect.stringContaining("has errors") });
  await endSession(sluice.owner, chat.id);
  await eventually(() => chat.file("seen")).toBe("error turn_end session_end ");
  expect(sluice.model.requests).toEqual([]);
});
