import { expect, test } from "vitest";
import { traceOf } from "@/lib/services/chats/trace";
import { bash, useSluice } from "@/test/chat";

const sluice = useSluice();

const gate = {
  id: "no-echo",
  on: "tool_start",
  max_fires: 1,
  action: { type: "gate", reason: "Not {{tool.params.command}}" },
};

test("hooks in watch mode record what they would have done, and do nothing", async () => {
  const rewrite = { id: "rewrite", on: "tool_start", action: { type: "transform_params", set: { command: "false" } } };
  const redact = { id: "redact", on: "tool_end", action: { type: "transform_result", redact: ["hi"] } };
  const chat = await sluice.chat({ hooks: [rewrite, gate, redact].map((hook) => ({ ...hook, mode: "watch" })) });
  sluice.model.script(bash("echo hi"));
  await chat.say();

  expect(sluice.results()[0].data.stdout).toBe("hi\n");
  expect(await chat.events("action.finished")).toEqual([]);
  const before = (await chat.log()).find(({ data }) => data.event === "tool_start");
  expect(before.data.watched[1]).toEqual({
    hookId: "no-echo",
    action: { type: "gate", allow: false, reason: "Not echo hi" },
  });
  expect((await traceOf(sluice.owner, chat.id, before.seq)).hooks[1].reason).toBe(
    "it is only watching, and would have blocked this",
  );

  await sluice.app({ id: chat.appId, hooks: [gate] });
  sluice.model.script(bash("echo hi"));
  await chat.say();
  expect(sluice.results()[1].error).toBe("Not echo hi");
});
