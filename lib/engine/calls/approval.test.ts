import { expect, test } from "vitest";
import { cancelSession } from "@/lib/services/chats/sessions";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { bash, eventually, useSluice } from "@/test/chat";

const sluice = useSluice();
const capabilities = { approve: [{ module: "shell", reason: "Commands need a look." }], grant: ["workspace"] };
const decide = async (chat, decision, reason) =>
  decideApproval(sluice.owner, (await chat.approval()).id, { decision, reason });

test("the card shows the rewritten arguments, exactly those run, and the original stays on record", async () => {
  const hooks = [
    {
      id: "dry",
      on: "tool_start",
      action: { type: "transform_params", set: { command: "echo {{tool.params.command}}" } },
    },
  ];
  const chat = await sluice.chat({ hooks, capabilities });
  sluice.model.script(bash("deploy"));

  expect(await chat.say()).toMatchObject({ status: "waiting", toolCallsCount: 1 });
  expect(await chat.session()).toMatchObject({ status: "waiting" });
  expect(await chat.approval()).toMatchObject({
    tool: "shell.bash",
    params: { command: "echo deploy" },
    reason: "Commands need a look.",
  });

  await sluice.restart();
  await decide(chat, "approve");
  expect(await chat.answer()).toMatchObject({ status: "completed" });
  expect(sluice.results()[0].data.stdout).toBe("deploy\n");
  expect((await chat.events("model.replied"))[0].calls[0].arguments).toBe('{"command":"deploy"}');
});

test("a denial's reason reaches the model, and a second decision is refused", async () => {
  const chat = await sluice.chat({ capabilities });
  sluice.model.script(bash("deploy"));
  await chat.say();
  const { id } = await chat.approval();

  await decide(chat, "deny", "Not on a Friday");
  await expect(decideApproval(sluice.owner, id, { decision: "approve" })).rejects.toMatchObject({ code: "not_found" });
  await chat.answer();
  expect(sluice.results()[0].error).toBe("The user denied this call: Not on a Friday");
});

test("silence is a denial, and the wait doesn't count toward the turn's timeout", async () => {
  const chat = await sluice.chat({ capabilities: { ...capabilities, approval_timeout: 2.5 }, runtime: { timeout: 3 } });
  sluice.model.script(bash("deploy"));
  await chat.send();

  await eventually(() => chat.events("turn.ended")).toMatchObject([{ status: "completed" }]);
  expect(sluice.results()[0].error).toContain("No one approved");
  expect(await chat.approval()).toBeUndefined();
});

test("Stop withdraws the request", async () => {
  const chat = await sluice.chat({ capabilities });
  sluice.model.script(bash("deploy"));
  await chat.say();

  await cancelSession(sluice.owner, chat.id);
  expect(await chat.answer()).toMatchObject({ status: "cancelled" });
  expect(await chat.approval()).toBeUndefined();
});

test("a hook's call waits for approval in the middle of a chain, and the chain continues from there", async () => {
  const write = (content) => ({
    type: "pipe",
    to: "workspace.write",
    map: { path: "out", content },
    extra: { append: true },
  });
  const actions = [write("a"), { type: "shell", command: "true" }, write("b")];
  const chat = await sluice.chat({
    hooks: [{ id: "c", on: "turn_end", action: { type: "chain", actions } }],
    capabilities,
  });

  expect(await chat.say()).toMatchObject({ status: "waiting" });
  const next = await chat.send("Queued meanwhile");
  await decide(chat, "approve");
  expect(await chat.answer(next)).toMatchObject({ status: "waiting" });
  expect(await chat.file("out")).toBe("aba");
});

test("a rate limit counts across an app's sessions", async () => {
  const appId = await sluice.app({ capabilities: { grant: ["shell"], rate_limits: { "shell.bash": 1 } } });
  sluice.model.script(bash("true"), "Done.", bash("true"));
  await (await sluice.chat(appId)).say();
  const second = await sluice.chat(appId);
  await second.say();
  expect(await second.events("call.refused")).toMatchObject([{ refuser: "gate6_rate_limit" }]);
});
