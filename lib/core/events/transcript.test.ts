import { expect, test } from "vitest";
import { transcriptOf } from "./transcript";
import { addDraft } from "./transcript-draft";
import { previewOf } from "./transcript-preview";

const log = (...events) => events.map(([type, data], index) => ({ seq: index + 1, at: "", type, data }));
const ok = (data) => ({ success: true, data, error: null, metadata: {} });
const agent = { callId: "c1", tool: "shell.bash", by: { type: "agent" } };
const piped = { callId: "c1:tool_end/audit#1", tool: "workspace.write", by: { type: "hook", hookId: "audit" } };
const steps = [
  { type: "call", tool: "workspace.write", params: { path: "log.txt" }, onError: "raise" },
  { type: "log", message: "written", level: "info" },
];

const turn = log(
  ["message.queued", { turnId: "t1", text: "List the files" }],
  ["turn.started", { turnId: "t1" }],
  [
    "model.replied",
    {
      text: "",
      calls: [{ id: "c1", tool: "shell.bash", arguments: '{"command":"ls"}' }],
      usage: { input: 90, output: 10 },
      window: 1000,
    },
  ],
  ["call.started", { ...agent, params: { command: "ls -a" } }],
  ["message.queued", { turnId: "t2", text: "And again" }],
  ["call.finished", { ...agent, ending: "succeeded", result: ok("a.txt"), ms: 4 }],
  [
    "hooks.planned",
    {
      momentId: "c1:tool_end",
      callId: "c1",
      event: "tool_end",
      counts: { tokens: 120, window: 1000 },
      fired: [{ hookId: "audit", action: { type: "chain", actions: steps } }],
    },
  ],
  ["approval.requested", { ...piped, approvalId: "a1", params: { path: "log.txt" } }],
  ["approval.decided", { callId: piped.callId, decision: "deny" }],
  ["call.refused", { ...piped, params: {}, refuser: "approval", reason: "Denied" }],
  ["action.finished", { actionId: piped.callId, ms: 1, failure: { message: "Denied", onError: "raise" } }],
  ["turn.ended", { turnId: "t1", status: "failed", error: { code: "hook", message: "Denied" } }],
);

test("a call keeps its arguments as asked and as run, and a hook's own call goes under it", () => {
  const { items, context } = transcriptOf(turn);
  expect(items.map(({ type }) => type)).toEqual(["message", "reply", "call", "failed", "message"]);
  expect(items[2].call).toMatchObject({ asked: '{"command":"ls"}', params: { command: "ls -a" }, status: "succeeded" });
  expect(items[2].call.moments[0].hooks[0].steps).toMatchObject([
    { call: { status: "refused" } },
    { isUnreached: true },
  ]);
  expect(items[3].text).toBe("List the files");
  expect(context).toEqual({ tokens: 120, window: 1000 });
});

test("a message sent during a turn is queued until that turn ends", () => {
  expect(transcriptOf(turn.slice(0, 6))).toMatchObject({ queued: [{ text: "And again" }], status: "running" });
  expect(transcriptOf(turn).queued).toEqual([]);
});

test("a chat waits from an approval's request to its answer", () => {
  expect([7, 8, 9].map((length) => transcriptOf(turn.slice(0, length)).status)).toEqual([
    "running",
    "waiting",
    "running",
  ]);
});

test("the end of a log shows its approval and its ending, wherever it starts", () => {
  for (let start = 0; start < 8; start++) {
    expect(transcriptOf(turn.slice(start, 8)).status).toBe("waiting");
    expect(transcriptOf(turn.slice(start)).items.map(({ type }) => type)).toContain("failed");
  }
});

test("drafts may repeat, restart or arrive from the middle", () => {
  const piece = (offset, text, draftId = "d1") => ({ draftId, channel: "text", offset, text });
  const textAfter = (...pieces) => pieces.reduce(addDraft, undefined)?.text;
  expect(textAfter(piece(4, "two"))).toBeUndefined();
  expect(textAfter(piece(4, "two"), piece(0, "One two"), piece(0, "One "), piece(7, "!"))).toBe("One two!");
  expect(textAfter(piece(0, "One"), piece(0, "Again", "d2"))).toBe("Again");
});

test.each([
  ["20,000 keys", Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [`key${index}`, index]))],
  ["a long text", "😀".repeat(1_000_000)],
  ["lists in lists", Array(50).fill(Array(50).fill(Array(50).fill("text")))],
])("a result with %s has a small preview", (_, data) => {
  const preview = previewOf({ ...turn[5], data: { ...turn[5].data, result: ok(data) } });
  expect(preview.clipped).toBe(true);
  expect(JSON.stringify(preview).length).toBeLessThan(20_000);
});

test("what a hook in watch mode would have done has a small preview", () => {
  const watched = [{ hookId: "copy", action: { ...steps[0], params: { content: "x".repeat(100_000) } } }];
  const preview = previewOf({ ...turn[6], data: { ...turn[6].data, watched } });
  expect(preview.clipped).toBe(true);
  expect(JSON.stringify(preview).length).toBeLessThan(20_000);
});

test("small events, and the arguments that a person approves, are left whole", () => {
  const approval = { ...turn[7], data: { ...turn[7].data, params: { content: "x".repeat(100_000) } } };
  for (const event of [...turn, approval]) expect(previewOf(event)).toBe(event);
});
