import { expect, test } from "vitest";
import { deleteSession } from "@/lib/services/chats/sessions";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { saveCredential } from "@/lib/services/settings/credentials";
import { db } from "@/lib/store/db";
import { bash, calls, eventually, useSluice } from "@/test/chat";

const sluice = useSluice();

const setKey = (apiKey) => saveCredential(sluice.owner, { name: "DEPLOY", scope: "system_wide", apiKey });
const writeKey = { id: "key", on: "session_start", action: { type: "shell", command: "echo {{secret.DEPLOY}} > key" } };
const everythingShown = async (chat) => JSON.stringify([await chat.log(), sluice.model.requests]);

test("a secret stays concealed after an approval, a restart, a new value and the removal of its hook", async () => {
  await setKey("first-value-123");
  const capabilities = { grant: ["shell"], approve: ["workspace"] };
  const chat = await sluice.chat({ hooks: [writeKey], capabilities });
  sluice.model.script(calls("WsGlob", { pattern: "*" }), bash("cat key"));
  await chat.say();
  await sluice.restart();
  await decideApproval(sluice.owner, (await chat.approval()).id, { decision: "approve" });
  await chat.answer();
  expect(sluice.results().at(-1).data.stdout).toBe("{{secret.DEPLOY}}\n");

  await setKey("second-value-456");
  await sluice.app({ id: chat.appId });
  sluice.model.script(bash("echo again; cat key"));
  await chat.say();
  expect(sluice.results().at(-1).data.stdout).toBe("again\n{{secret.DEPLOY}}\n");
  expect(await everythingShown(chat)).not.toContain("first-value");

  const kept = () =>
    db().$queryRaw`SELECT encode(sealed_value, 'escape') FROM used_secrets WHERE session_id = ${chat.id}`;
  expect(JSON.stringify(await kept())).not.toContain("first-value");
  await deleteSession(sluice.owner, chat.id);
  await eventually(kept).toEqual([]);
});

test("a secret that another chat leaves in the working directory is concealed, even in mid-turn", async () => {
  await setKey("shared-value-789");
  const hooks = [{ ...writeKey, on: "turn_start", condition: { type: "content_contains", keyword: "Write" } }];
  const reader = await sluice.chat({ hooks });
  const writer = await sluice.chat(reader.appId);
  await db().session.update({ where: { id: writer.id }, data: { workdir: (await reader.session()).workdir } });
  sluice.model.script(bash("until [ -s key ]; do sleep 0.05; done; cat key"));
  await reader.send("Read");
  await eventually(() => reader.events("call.started")).toHaveLength(1);
  await writer.say("Write");
  await reader.answer();

  expect((await reader.events("call.finished"))[0].result.data.stdout).toBe("{{secret.DEPLOY}}\n");
  expect(await everythingShown(reader)).not.toContain("shared-value");
});
