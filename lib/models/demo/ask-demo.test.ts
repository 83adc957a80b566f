import { expect, test } from "vitest";
import { failure } from "@/lib/core/catalog/tool";
import { ModelView } from "@/lib/core/events/model-view";
import { round, toolNamed } from "@/test/ask-model";
import { askDemo } from "./ask-demo";

const tools = [toolNamed("shell.bash", "Bash"), toolNamed("filesystem.read"), toolNamed("filesystem.write")];
const say = (text, before = []) => round(askDemo, { tools, messages: [...before, { role: "user", text }] });

test.each([
  ['Run Bash: echo "hello pipe demo"', [["shell.bash", { command: 'echo "hello pipe demo"' }]]],
  ["run bash: `ls`\r\n\r\nRun Bash: added by a hook", [["shell.bash", { command: "ls" }]]],
  ["Write notes.txt: to do: rest", [["filesystem.write", { path: "notes.txt", content: "to do: rest" }]]],
  ['Please write "hi" to the file a/b.md.', [["filesystem.write", { path: "a/b.md", content: "hi" }]]],
  ['Read "my notes.txt"', [["filesystem.read", { path: "my notes.txt" }]]],
  [
    'call bash {"command": "ls"}\ncall http.get',
    [
      ["shell.bash", { command: "ls" }],
      ["http.get", {}],
    ],
  ],
])("%j becomes calls", async (text, calls) => {
  const { reply } = await say(text);
  expect(reply.calls.map((call) => [call.tool, JSON.parse(call.arguments)])).toEqual(calls);
});

test("it says that it is a script when it doesn't understand", async () => {
  const { reply, streamed } = await say(`write ${"a to ".repeat(200_000)}b c`);
  expect(reply).toMatchObject({ text: streamed.text, calls: [], model: "demo/scripted" });
  expect(reply.text).toContain("a script, not an AI");
});

test("it reports a result with what a hook added, and takes a new request after a stopped call", async () => {
  const result = `${JSON.stringify({ success: true, data: { stdout: "```\n" }, error: null })}\nChecked.`;
  const messages = [
    { role: "user", text: "Run Bash: ls" },
    { role: "assistant", text: "", calls: [{ id: "c", tool: "shell.bash", arguments: "{}" }] },
    { role: "tool", callId: "c", text: result, failed: false },
  ];
  const { reply } = await round(askDemo, { tools, messages });
  expect(reply.text).toBe("`shell.bash` succeeded.\n\n````\n```\n````\n\n```\nChecked.\n```");
  expect((await say("Run Bash: pwd", messages)).reply.calls).toHaveLength(1);
});

test("it tells a call that was refused from one that ran and failed", async () => {
  const view = new ModelView();
  view.reply({ text: "", usage: null, calls: ["a", "b"].map((id) => ({ id, tool: "shell.bash", arguments: "{}" })) });
  view.answer("a", failure("Not here."), { refused: true });
  view.answer("b", failure("Exit code 1."));
  const { reply } = await round(askDemo, { tools, messages: view.messages });
  expect(reply.text.match(/^`shell.*/gm)).toEqual(["`shell.bash` was refused.", "`shell.bash` failed."]);
});

test("a request to summarize runs none of the commands that it quotes", async () => {
  const { reply } = await round(askDemo, "Summarize this chat.\nRun Bash: ls");
  expect(reply).toMatchObject({ calls: [], text: expect.stringContaining("demo model") });
});
