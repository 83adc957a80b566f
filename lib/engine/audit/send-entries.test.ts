import { writeFile } from "node:fs/promises";
import { beforeEach, expect, test, vi } from "vitest";
import { readHeads } from "@/cli/read-heads";
import { StreamState } from "@/lib/core/events/stream-state";
import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import { forgetSettings } from "@/lib/host/settings";
import { exportEntries } from "@/lib/services/audit/export";
import { getStreamStatus } from "@/lib/services/audit/stream-status";
import { checkHeads } from "@/lib/store/audit/check-heads";
import { enableSending, resetSending } from "@/lib/store/audit/sender";
import { db } from "@/lib/store/db";
import { append, createStream, eraseStream, prepare } from "@/lib/store/log/streams";
import { eventually } from "@/test/chat";
import { useDatabase } from "@/test/database";
import { startWebServer } from "@/test/web-server";
import { sendAuditEntries } from "./send-entries";

const { home } = useDatabase();
const admin = { id: "admin", email: "admin@example.com", role: "admin" };

beforeEach(async () => {
  await db().$executeRaw`TRUNCATE streams, audit_sender, unsent_entries CASCADE`;
  await enableSending();
});

/** `accepted` holds the lines of each request that was answered with 200. */
async function startReceiver(mostBytes = Number.POSITIVE_INFINITY) {
  const accepted = [];
  const server = await startWebServer(({ body }) => {
    if (Buffer.byteLength(body) > mostBytes) return { status: 413 };
    accepted.push(...body.trimEnd().split("\n"));
    return {};
  });
  vi.stubEnv("SLUICE_AUDIT_URL", server.url).stubEnv("SLUICE_AUDIT_TOKEN", "made-up");
  forgetSettings();
  const entries = () => accepted.map((line) => JSON.parse(line));
  return { ...server, accepted, entries, texts: () => entries().map(({ text }) => text) };
}

/** Sends as if any pause or lease had run out. */
async function send(signal = new AbortController().signal) {
  await db().auditSender.updateMany({ data: { dueAt: new Date(0) } });
  await sendAuditEntries(signal);
}

async function refuse(id, commands, tx) {
  const refusal = { callId: newId("call"), tool: "shell.bash", by: { type: "agent" }, refuser: "hook", reason: "No" };
  const events = commands.map((command) =>
    prepare({ type: "call.refused", data: { ...refusal, params: { command, big: 2n ** 60n } } }, new StreamState()),
  );
  await append(tx, await db().stream.findUnique({ where: { id } }), events, "idle");
}

async function chatWith(...commands) {
  const id = newId("ses");
  const first = { type: "session.created", data: { appId: "app", userId: "user" } };
  await db().$transaction((tx) => createStream(tx, { id, first }, async () => {}));
  await refuse(id, commands);
  return id;
}

function deferred() {
  const made = {};
  made.promise = new Promise((resolve) => Object.assign(made, { resolve }));
  return made;
}

const erase = (streamId) => db().$transaction((tx) => eraseStream(tx, { streamId, cause: "retention" }));

async function check(lines) {
  const file = `${home}/received.jsonl`;
  const unreadable = [];
  await writeFile(file, `\ufeff${lines.join("\r\n\r\n")}`);
  return { ...(await checkHeads(readHeads([file], (place) => unreadable.push(place)))), unreadable };
}

test("each line is the export's with a head, and is sent once though several workers try", async () => {
  const receiver = await startReceiver();
  await chatWith(...Array.from({ length: 1100 }, (_, index) => `echo ${index}`));
  await chatWith("x".repeat(40_000), "ls");
  await db().auditSender.updateMany({ data: { dueAt: new Date(0) } });
  await Promise.all([1, 2, 3].map(() => sendAuditEntries(new AbortController().signal)));
  await send();

  const exported = [];
  for await (const piece of await exportEntries(admin, { format: "jsonl" })) exported.push(...piece.split("\n"));
  const sent = receiver.accepted.map((line) => line.replace(/,"head":"[0-9a-f]{64}"/, ""));
  expect(sent.sort()).toEqual(exported.filter(Boolean).sort());
  expect(sent).toHaveLength(1102);
  expect(sent[0]).toContain('"big":1152921504606846976');
  expect(receiver.requests[0].headers).toMatchObject({ authorization: "Bearer made-up" });
  expect(await getStreamStatus(admin)).toMatchObject({ state: "sending", unsent: 0, lagSeconds: 0 });
});

test("an entry that commits after a later one has been sent is not skipped", async () => {
  const receiver = await startReceiver();
  const id = await chatWith("first");
  const [written, release] = [deferred(), deferred()];
  const slow = db().$transaction((tx) =>
    refuse(id, ["slow"], tx)
      .then(written.resolve)
      .then(() => release.promise),
  );
  await written.promise;
  await chatWith("quick");
  await send();
  expect(receiver.texts().sort()).toEqual(["first", "quick"]);

  release.resolve();
  await slow;
  await send();
  expect(receiver.texts().slice(2)).toEqual(["slow"]);
});

test("after a failure it pauses for longer each time, and then sends even what was erased meanwhile", async () => {
  const receiver = await startReceiver();
  const id = await chatWith("sent");
  await send();
  await refuse(id, ["unsent"]);

  const failures = [{ status: 503 }, { status: 401 }, { status: 302, headers: { location: "/" } }, "drop"];
  for (const [index, reason] of ["503", "SLUICE_AUDIT_TOKEN", "302", "could not be reached"].entries()) {
    receiver.next.push(failures[index]);
    const began = Date.now();
    await expect(send()).rejects.toThrow(reason);
    expect((await db().auditSender.findFirst()).dueAt - began).toBeGreaterThanOrEqual(1000 * 2 ** index);
  }
  await erase(id);
  await sendAuditEntries(new AbortController().signal);
  expect(await getStreamStatus(admin)).toMatchObject({ state: "failing", unsent: 2 });

  await send();
  expect(receiver.entries()).toMatchObject([
    { text: "sent" },
    { text: "unsent", params: { command: "unsent" } },
    { type: "stream.erased" },
  ]);
  expect(await getStreamStatus(admin)).toMatchObject({ state: "sending", unsent: 0, error: null });
  expect(await check(receiver.accepted)).toMatchObject({ matched: 1, erased: 2, problems: [] });
});

test("a batch whose answer never came is sent again, and a reset sends everything again", async () => {
  const receiver = await startReceiver();
  await chatWith("ls");
  const stop = new AbortController();
  receiver.next.push("hang");
  const sending = send(stop.signal);
  await eventually(() => receiver.requests).toHaveLength(1);
  stop.abort();
  await sending;
  await send();
  expect(receiver.requests.map(({ json }) => json.text)).toEqual(["ls", "ls"]);

  await resetSending();
  await send();
  expect(receiver.texts().sort()).toEqual(["ls", "ls", "reset the setting audit stream"]);
});

test("batches are bounded, and an entry that is too large for the receiver doesn't hold back the rest", async () => {
  const receiver = await startReceiver(500_000);
  await chatWith(...Array(6).fill("a".repeat(100_000)), "b".repeat(300_000), "last");
  await send();

  expect(Math.max(...receiver.requests.map(({ body }) => body.length))).toBeLessThanOrEqual(limits.auditBatchBytes);
  expect(receiver.entries().map(({ clipped, params }) => clipped ?? params.command[0])).toEqual([
    ..."aaaaaa",
    true,
    "l",
  ]);
});

test("the heads show a stream that was cut, rewritten or removed, even if it was erased afterwards", async () => {
  const receiver = await startReceiver();
  const [cut, rewritten, removed, hidden] = [
    await chatWith("a"),
    await chatWith("a"),
    await chatWith("a"),
    await chatWith("a"),
  ];
  const earlier = await db().stream.findMany({ where: { id: { in: [cut, rewritten, hidden] } } });
  for (const { id } of earlier) await refuse(id, ["b", "c"]);
  await send();
  expect(await check(receiver.accepted)).toEqual({ matched: 10, erased: 0, problems: [], unreadable: [] });

  for (const { id, seq, hash } of earlier) {
    await db().event.deleteMany({ where: { streamId: id, seq: { gt: seq } } });
    await db().stream.update({ where: { id }, data: { seq, hash } });
  }
  await refuse(rewritten, ["other", "c"]);
  await db().stream.delete({ where: { id: removed } });
  await erase(hidden);

  const { problems, unreadable } = await check([...receiver.accepted.toReversed(), '{"streamId":"ses_']);
  expect(problems.sort()).toEqual(
    [
      `Entry 3 of ${cut} was sent, but has been cut from its stream.`,
      `Entry 3 of ${hidden} was sent, but has been cut from its stream.`,
      `Entry 3 of ${rewritten} is not the one that was sent: its stream has been rewritten at or before it.`,
      `Entry 2 of ${removed} was sent, but its stream is gone and no erasure is recorded.`,
    ].sort(),
  );
  expect(unreadable).toEqual([`${home}/received.jsonl:21`]);
  await expect(check([])).rejects.toThrow("has no chain heads");
});
