import { getHeapStatistics } from "node:v8";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { stringify } from "yaml";
import { PUT as putApp } from "@/app/api/v1/apps/[appId]/route";
import { PUT as putPipeline } from "@/app/api/v1/pipelines/[id]/route";
import { POST as postMessage } from "@/app/api/v1/sessions/[id]/messages/route";
import { meaningOfCommand } from "@/lib/core/meaning/meaning-of";
import { readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { readApp } from "@/lib/core/spec/read-app";
import { createToken } from "@/lib/services/accounts/tokens";
import { createSchedule } from "@/lib/services/pipelines/schedules";
import { db } from "@/lib/store/db";
import { bash, calls, eventually, useSluice } from "./chat";
import { moduleSession } from "./module-session";
import { say } from "./pipelines";
import { startWebServer } from "./web-server";

// The figures are written out, so that changing a limit means changing its test and docs/limits.md too.
const KiB = 1024;
const MiB = 1024 * KiB;

const sluice = useSluice();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const errorsOf = ({ diagnostics }) =>
  diagnostics.flatMap(({ severity, message }) => (severity === "error" ? message : [])).join("\n");

/** Sends a body to a route as the owner. */
async function send(handler, params, body) {
  const { token } = await createToken(sluice.owner, { name: "limits" });
  const init = { method: "POST", headers: { authorization: `Bearer ${token}` }, body, duplex: "half" };
  const response = await handler(new Request("http://localhost/", init), { params });
  return { status: response.status, message: (await response.json()).error?.message };
}
const endless = () => new ReadableStream({ pull: (stream) => stream.enqueue(Buffer.alloc(64 * KiB, "a")) });

test("these tests run with the heap capped, as vitest.config.ts asks", () => {
  expect(getHeapStatistics().heap_size_limit).toBeLessThan(768 * MiB);
});

describe("a file", () => {
  const app = "app: { app_id: big, name: Big }\n";
  const pipeline = stringify({ steps: [say("a")] });
  const nested = (levels) => `x-deep: ${"[".repeat(levels - 1)}1${"]".repeat(levels - 1)}`;
  const aliases = (levels) =>
    `x-0: &a0 x\n${times(levels, (n) => `x-${n + 1}: &a${n + 1} [${times(10, () => `*a${n}`)}]`).join("\n")}`;
  const list = (length) => `x-list: [${"1,".repeat(length)}]`;

  describe.each([
    ["an app", app, readApp, putApp],
    ["a pipeline", pipeline, readPipeline, putPipeline],
  ])("of %s", (_, head, read, put) => {
    test("has 1 MiB", async () => {
      const save = (body) => send(put, { appId: "big", id: "big" }, body);
      const ofSize = (bytes) => `${head}#`.padEnd(bytes, "x");
      const refusal = { status: 413, message: expect.stringContaining("1 MiB") };
      expect(await save(ofSize(MiB))).toEqual({ status: 200 });
      expect([await save(ofSize(MiB + 1)), await save(endless())]).toEqual([refusal, refusal]);
      expect(errorsOf(read(ofSize(32 * MiB)))).toContain("1 MiB");
    });

    test.each([
      ["32 levels", nested(33)],
      ["32 levels", nested(500_000)],
      ["32 levels", `x-deep:\n${"- ".repeat(5000)}`],
      ["2 MiB", aliases(12)],
    ])("is refused past %s (%#)", (limit, rest) => {
      expect(errorsOf(read(head + rest))).toContain(limit);
    });
  });

  test.each([
    ["32 levels", nested(32)],
    ["aliases that add 1.9 MiB", `x-a: &a ${"x".repeat(100 * KiB)}\nx-b: [${times(19, () => "*a")}]`],
    ["nearly 200,000 keys, values and marks", list(99_900)],
  ])("may have %s", (_, rest) => {
    expect(errorsOf(readApp(app + rest))).toBe("");
  });

  test.each([
    ["values", list(500_000)],
    ["stray brackets", "]".repeat(1_000_000)],
  ])("that is within 1 MiB but all %s is refused before it fills the heap", (_, rest) => {
    expect(errorsOf(readApp(app + rest))).toContain("more than 200,000");
  });

  test("has 1,000 hooks", () => {
    const hook = (n) => `- { id: h${n}, on: tool_end, action: { type: log, message: Hi } }\n`;
    const withHooks = (count) => readApp(`${app}hooks:\n${times(count, hook).join("")}`);
    expect(withHooks(1000).app.runtime.hooks).toHaveLength(1000);
    expect(errorsOf(withHooks(3000))).toContain("1000 hooks");
  });
});

describe("a pipeline", () => {
  const errorsIn = (pipeline) => errorsOf(readPipeline(JSON.stringify({ steps: [say("a")], ...pipeline })));

  test("has 25 steps", () => {
    const withSteps = (count) => errorsIn({ steps: times(count, (n) => say(`s${n}`)) });
    expect(withSteps(25)).toBe("");
    for (const count of [26, 1000]) expect(withSteps(count)).toContain("25 steps");
  });

  test("repeats every 60 s at most", () => {
    const every = (everySeconds) => errorsIn({ recurrence: { everySeconds } });
    expect(every(60)).toBe("");
    for (const seconds of [59, 0, -1e9]) expect(every(seconds)).toContain("60");
  });

  test("is one of a user's 100 active schedules", async () => {
    const text = JSON.stringify({ delaySeconds: 86_400, steps: [say("a")] });
    const filler = { userId: sluice.owner.id, name: "filler", definition: {}, timedAt: new Date(), status: "active" };
    await db().schedule.createMany({ data: times(99, (n) => ({ ...filler, id: `sch_${n}` })) });
    const outcomes = await Promise.allSettled(times(10, () => createSchedule(sluice.owner, text)));
    expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual(
      times(9, () => expect.stringContaining("100 active")),
    );
  });
});

test("a chat message has 1 MiB", async () => {
  const { id } = await sluice.chat();
  const post = (body) => send(postMessage, { id }, body);
  const message = (text) => post(JSON.stringify({ text, wait: true }));
  sluice.model.script("Read.");
  expect(await message("é".repeat(MiB / 2))).toEqual({ status: 200 });
  const refusal = { status: 413, message: expect.stringContaining("1 MiB") };
  expect([await message(`${"é".repeat(MiB / 2)}x`), await post(endless())]).toEqual([refusal, refusal]);
});

describe("a result", () => {
  const print = (bytes) => bash(`echo first; head -c ${bytes} /dev/zero | tr '\\0' a; echo last`);
  const resultOf = async (chat) => (await chat.events("call.finished"))[0].result;
  const modelsCopy = () => sluice.sent().at(-1).content;
  const pipe = (copies) => ({
    id: `times${copies}`,
    on: "tool_end",
    action: {
      type: "pipe",
      to: "workspace.write",
      map: { path: "out", content: "{{tool.result.stdout}}".repeat(copies) },
    },
  });

  test("just under 64 KiB reaches the model whole", async () => {
    const chat = await sluice.chat();
    sluice.model.script(print(63 * KiB));
    await chat.say();
    expect(JSON.parse(modelsCopy()).data.stdout).toBe(`first\n${"a".repeat(63 * KiB)}last\n`);
  });

  test("just under 8 MiB is stored and rendered whole, the model gets its ends, and 1,000 copies aren't rendered", async () => {
    const bytes = 8 * MiB - 64 * KiB;
    const chat = await sluice.chat({ hooks: [pipe(1), pipe(1000)] });
    sluice.model.script(print(bytes));
    await chat.say();

    expect((await chat.file("out")).length).toBe(bytes + "first\nlast\n".length);
    const failures = (await chat.events("action.finished")).map(({ failure }) => failure?.message);
    expect(failures).toEqual([undefined, expect.stringContaining("8 MiB")]);
    expect(Buffer.byteLength(modelsCopy())).toBeLessThanOrEqual(64 * KiB);
    expect(modelsCopy()).toMatch(/first\\na.*alast\\n/s);
  });

  test("of a command that prints 64 MiB is cut to 8 MiB and flagged", async () => {
    const chat = await sluice.chat();
    sluice.model.script(print(64 * MiB));
    await chat.say();
    const result = await resultOf(chat);
    expect([result.success, result.data.truncated, result.data.stdout.slice(-5)]).toEqual([true, true, "last\n"]);
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThanOrEqual(8 * MiB);
  });
});

test("a workspace file has 64 MiB, and an append costs only its own bytes", async () => {
  const { call } = await moduleSession({ config: { lint: false } });
  const write = (content, append) => call("workspace.write", { path: "big", content, append });
  const logPosition = async () =>
    (await db().$queryRaw`SELECT (pg_current_wal_insert_lsn() - '0/0')::float8 AS at`)[0].at;
  await write("x".repeat(64 * MiB - 1));
  await expect(write("yz", true)).rejects.toThrow("64 MiB");

  const before = await logPosition();
  expect((await write("y", true)).data.size).toBe(64 * MiB);
  // Postgres would pack the whole file into some 750 KiB.
  expect((await logPosition()) - before).toBeLessThan(256 * KiB);

  await expect(write("z".repeat(256 * MiB))).rejects.toThrow("64 MiB");
});

test("agents that would start agents for ever stop 3 deep", async () => {
  const chat = await sluice.chat({ modules: { agent_spawn: {} } });
  sluice.model.respond(({ messages }) =>
    messages.at(-1).role === "tool" ? messages.at(-1).content : calls("agent_spawn.spawn", { task: "Go", wait: true }),
  );
  expect((await chat.say()).reply).toContain("3 deep at most");
  expect(await db().session.count({ where: { appId: chat.appId } })).toBe(4);
});

describe("a hook action that never ends", () => {
  test.each([
    ["60 s", {}, 60],
    ["the time that it sets", { timeout: 100 }, 100],
  ])("gets %s", async (_, options, seconds) => {
    const server = await startWebServer(() => "hang");
    const action = { type: "pipe", to: "http.get", map: { url: server.url, timeout: 200 } };
    const hooks = [{ id: "slow", on: "turn_start", action, ...options }];
    const chat = await sluice.chat({ modules: { http: {} }, hooks });

    // Node's own timer is out of reach of a fake clock, so the test stands in for it.
    const clock = new AbortController();
    const timeout = AbortSignal.timeout;
    const spy = vi
      .spyOn(AbortSignal, "timeout")
      .mockImplementation((ms) => (ms === seconds * 1000 ? clock.signal : timeout(ms)));
    onTestFinished(() => spy.mockRestore());
    await chat.send();
    await eventually(() => server.requests).toHaveLength(1);
    expect(await chat.events("action.finished")).toEqual([]);

    clock.abort(new DOMException("Timed out", "TimeoutError"));
    expect(await chat.answer()).toMatchObject({ status: "completed" });
    expect((await chat.events("action.finished"))[0].failure.message).toContain(`timeout of ${seconds} s`);
  });
});

describe("a command that a gate reads", () => {
  const nested = (levels) => `${"a $(".repeat(levels)}b${")".repeat(levels)}`;

  test.each([
    ["16 levels", nested(16)],
    ["2,000 substitutions", "echo $(a);\n".repeat(2000)],
  ])("is read in full with %s", (_, text) => {
    expect(meaningOfCommand(text).isComplete).toBe(true);
  });

  test.each([
    nested(17),
    ...["$(')' ", "$(case a in a) ", "<<a ", `"\${a:-'}' `].map((piece) => piece.repeat(200_000)),
  ])("is given up on before it is parsed (%#)", (text) =>
    expect(meaningOfCommand(text)).toMatchObject({ commands: [], isComplete: false }),
  );
});
