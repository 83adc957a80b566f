import { expect, test } from "vitest";
import { POST as decide } from "@/app/api/v1/approvals/[id]/route";
import { GET as approvals } from "@/app/api/v1/approvals/route";
import { POST as create } from "@/app/api/v1/apps/[appId]/sessions/route";
import { POST as markRead } from "@/app/api/v1/inbox/read/route";
import { GET as inbox } from "@/app/api/v1/inbox/route";
import { GET as inboxStream } from "@/app/api/v1/inbox/stream/route";
import { limits } from "@/lib/core/limits";
import { createToken } from "@/lib/services/accounts/tokens";
import { db } from "@/lib/store/db";
import { bash, calls, useSluice } from "@/test/chat";
import { GET as oneEvent } from "./[id]/events/[seq]/route";
import { GET as trace } from "./[id]/events/[seq]/trace/route";
import { GET as events } from "./[id]/events/route";
import { GET as file } from "./[id]/files/[...path]/route";
import { POST as send } from "./[id]/messages/route";
import { GET as session } from "./[id]/route";

const sluice = useSluice();

async function ask(handler, params = {}, { body, search = "", headers, as = sluice.owner } = {}) {
  const { token } = await createToken(as, { name: "test" });
  const request = new Request(`http://localhost/api?${search}`, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { authorization: `Bearer ${token}`, ...headers },
  });
  return handler(request, { params });
}

const json = async (...request) => (await ask(...request)).json();
const follow = (id, headers) =>
  ask(events, { id }, { search: "after=0", headers: { accept: "text/event-stream", ...headers } });

/** Reads server-sent events up to the one that `isLast` picks, then hangs up. */
async function framesOf(response, isLast) {
  const frames = [];
  let rest = "";
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    const blocks = (rest + chunk).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks.filter((text) => text.includes("data: "))) {
      const fields = Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s)));
      frames.push({ ...fields, data: JSON.parse(fields.data) });
      if (isLast(frames.at(-1))) return frames;
    }
  }
  throw new Error("The stream ended early");
}

test("a script starts a chat, waits for a turn, and a repeated key starts no second one", async () => {
  const created = await ask(create, { appId: await sluice.app() }, { body: { name: "Nightly" } });
  expect(created.status).toBe(201);
  const { id } = await created.json();

  const headers = { "idempotency-key": "once" };
  expect((await ask(send, { id }, { body: { text: "Go" }, headers })).status).toBe(202);
  expect(await json(send, { id }, { body: { text: "Go", wait: true }, headers })).toEqual({
    status: "completed",
    reply: "Done.",
    toolCallsCount: 0,
    error: null,
  });
  expect(sluice.model.requests).toHaveLength(1);
  expect(await json(session, { id })).toMatchObject({ id, name: "Nightly" });
});

test("the limit is on a message's text, however long its JSON is", async () => {
  const { id } = await sluice.chat();
  const status = async (text) => (await ask(send, { id }, { body: { text } })).status;
  expect(await status("x".repeat(limits.messageBytes + 1))).toBe(413);
  expect(await status(" ")).toBe(422);
  expect(await status('"'.repeat(limits.messageBytes))).toBe(202);
});

test("a stream that drops after event 3 and comes back after the turn gets the rest, once each, in order", async () => {
  const chat = await sluice.chat();
  sluice.model.script(bash("echo one"), bash("echo two"), "Done.");
  const first = await follow(chat.id);
  await chat.send();
  await framesOf(first, ({ id }) => id === "3");
  await chat.answer();

  const rest = await framesOf(
    await follow(chat.id, { "last-event-id": "3" }),
    ({ data }) => data.type === "turn.ended",
  );
  const missed = (await chat.log()).slice(3);
  expect(missed.length).toBeGreaterThanOrEqual(7);
  expect(rest.map(({ id, data }) => [Number(id), data])).toEqual(missed.map((event) => [event.seq, event]));
});

test("a reply in the making comes as drafts, which have no id", async () => {
  const chat = await sluice.chat();
  sluice.model.script({ chunks: ["One ", "two ", "three"], delayMs: 150 });
  const reading = framesOf(await follow(chat.id), ({ event }) => event === "draft");
  await chat.say();
  const draft = (await reading).at(-1);
  expect(draft.data).toMatchObject({ channel: "text", offset: 0, text: expect.stringMatching(/^One /) });
  expect(draft).not.toHaveProperty("id");
});

test("a bad position is refused, and another user's chat is not found", async () => {
  const { id } = await sluice.chat();
  expect((await follow(id, { "last-event-id": "soon" })).status).toBe(422);
  expect((await ask(events, { id }, { search: "after=99999999999" })).status).toBe(422);

  const as = await db().user.create({ data: { id: "other", name: "Other", email: "other@localhost", role: "member" } });
  expect((await ask(events, { id }, { as, headers: { accept: "text/event-stream" } })).status).toBe(404);
  expect((await ask(send, { id }, { as, body: { text: "Hello" } })).status).toBe(404);
});

test("a list can carry previews, while one event is always whole", async () => {
  const chat = await sluice.chat();
  sluice.model.script(bash("seq 1 20000"));
  await chat.say();
  const page = await json(events, chat, { search: "preview=true" });
  const preview = page.events.find(({ type }) => type === "call.finished");
  expect(preview.clipped).toBe(true);
  expect(JSON.stringify(page).length).toBeLessThan(20_000);
  expect((await json(oneEvent, { id: chat.id, seq: preview.seq })).data.result.data.stdout).toContain("\n10000\n");
});

test("a trace says why a hook was skipped", async () => {
  const hook = {
    id: "on-writes",
    on: "tool_end",
    condition: { type: "tool_name", match: "write" },
    action: { type: "log", message: "hi" },
  };
  const chat = await sluice.chat({ hooks: [hook] });
  sluice.model.script(bash("true"));
  await chat.say();
  const { seq } = (await chat.log()).find(({ data }) => data.event === "tool_end");
  expect((await json(trace, { id: chat.id, seq })).hooks).toMatchObject([{ hookId: "on-writes", cause: "condition" }]);
});

test("a file is a download under its exact name, and HTML is shown only in a sandbox", async () => {
  const chat = await sluice.chat();
  const name = `Q3 "it's" 100% é😀.html`;
  sluice.model.script(calls("WsWrite", { path: `reports/${name}`, content: "<h1>Q3</h1>" }));
  await chat.say();
  const params = { id: chat.id, path: ["reports", name] };

  const download = await ask(file, params);
  expect(await download.text()).toBe("<h1>Q3</h1>");
  expect(download.headers.get("x-content-type-options")).toBe("nosniff");
  const [, exact] = download.headers
    .get("content-disposition")
    .match(/^attachment; filename="[\w .-]+"; filename\*=UTF-8''([\w%.-]+)$/);
  expect(decodeURIComponent(exact)).toBe(name);

  const framed = await ask(file, params, { search: "inline=true" });
  expect(framed.headers.get("content-type")).toContain("text/html");
  expect(framed.headers.get("content-security-policy")).toMatch(/^sandbox; default-src 'none'/);
  expect((await ask(file, { id: chat.id, path: ["missing.txt"] })).status).toBe(404);
});

test("a pending approval is listed, and takes one decision", async () => {
  const chat = await sluice.chat({ capabilities: { approve: [{ module: "shell", actions: ["bash"] }] } });
  sluice.model.script(bash("echo yes"));
  await chat.say();
  const [pending] = (await json(approvals)).approvals;
  expect(pending).toMatchObject({ sessionId: chat.id, tool: "shell.bash", params: { command: "echo yes" } });
  expect(await json(inbox)).toMatchObject({ pendingApprovals: 1 });

  expect((await ask(decide, pending, { body: { decision: "approve" } })).status).toBe(200);
  expect((await ask(decide, pending, { body: { decision: "deny" } })).status).toBe(404);
  expect(await chat.answer()).toMatchObject({ status: "completed" });
});

test("notifications are announced, paged and marked read", async () => {
  const chat = await sluice.chat({
    hooks: [{ id: "tell", on: "turn_end", action: { type: "notify", title: "Finished", message: "All done" } }],
  });
  let changes = 0;
  const announced = framesOf(await ask(inboxStream), () => ++changes === 2);
  await chat.say();
  await chat.say();
  await announced;

  const page = await json(inbox, {}, { search: "limit=1" });
  expect(page).toMatchObject({ notifications: [{ title: "Finished", sessionId: chat.id }], hasMore: true, unread: 2 });
  expect(await json(markRead, {}, { body: { id: page.notifications[0].id } })).toEqual({ marked: 1 });
  expect(await json(markRead, {}, { body: {} })).toEqual({ marked: 1 });
  expect(await json(inbox)).toMatchObject({ unread: 0 });
});
