import { expect, test } from "vitest";
import { calls, useSluice } from "@/test/chat";
import { listRecordedCalls } from "./recorded-calls";

const sluice = useSluice();
const write = (path, content = "text") => calls("workspace.write", { path, content });

test("an agent's calls are listed newest first, without a hook's, a huge one or another person's", async () => {
  const action = { type: "pipe", to: "workspace.write", map: { path: "by-hook", content: "x" } };
  const chat = await sluice.chat({ hooks: [{ id: "audit", on: "tool_end", action }] });
  sluice.model.script(write("first"), write("huge", "x".repeat(70_000)), write("last", "a\u0000b"), "Done.");
  await chat.say();

  const listed = await listRecordedCalls(sluice.owner, chat.appId);
  expect(listed.calls).toMatchObject([
    { tool: "workspace.write", params: { path: "last" } },
    { tool: "workspace.write", params: { path: "first" }, result: { success: true } },
  ]);
  expect(await listRecordedCalls({ ...sluice.owner, id: "someone-else" }, chat.appId)).toEqual({ calls: [] });
});
