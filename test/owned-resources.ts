import { afterAll, beforeAll } from "vitest";
import { stringify } from "yaml";
import { newId } from "@/lib/core/ids";
import { createToken } from "@/lib/services/accounts/tokens";
import { saveApp } from "@/lib/services/apps/apps";
import { createSession } from "@/lib/services/chats/sessions";
import { openClientSession } from "@/lib/services/outside-agents/client-sessions";
import { runSavedPipeline, savePipeline } from "@/lib/services/pipelines/pipelines";
import { runPipelineText, waitForRun } from "@/lib/services/pipelines/runs";
import { createSchedule } from "@/lib/services/pipelines/schedules";
import { saveContact } from "@/lib/services/settings/contact";
import { saveProvider } from "@/lib/services/settings/contact-providers";
import { saveCredential } from "@/lib/services/settings/credentials";
import { deleteAllButEvents } from "@/lib/store/audit/deleted-chats";
import { db } from "@/lib/store/db";
import { attachOnce } from "@/lib/store/inbox/attachments";
import { chatWith } from "./chat";
import { newHome } from "./home";
import { say, usePipelines } from "./pipelines";
import { startProviderServer } from "./provider-server";
import { addUser } from "./team";

/** It is in everything that the holder owns, so an answer that has it has shown something of theirs. */
export const privateWord = "quillwort";

export type OwnedResources = ReturnType<typeof useOwnedResources>;

/** Call at the top of a test file: a team in which one member, the holder, owns one of every kind of thing. */
export function useOwnedResources() {
  const { sluice } = usePipelines();
  const appId = "shared";
  const loop = { id: "each", type: "forEach", items: [privateWord], steps: [say("line", "{{item}}")] };
  const steps = [say("greet", privateWord), loop, say("fail", "{{steps.greet.output.missing}}")];
  const hooks = [
    { type: "notify", title: "Wrote", message: "{{tool.params.content}}" },
    { type: "pipe", to: "workspace.read", map: { path: "no-{{tool.params.content}}" } },
  ].map((action) => ({ id: action.type, on: "tool_end", action }));

  function fileOf(id, modules = {}) {
    const providers = {
      bare: { adapter: "webhook", config: {} },
      out: { adapter: "webhook", config: { url: world.provider.url } },
    };
    return stringify({
      app: { app_id: id, name: "Shared" },
      runtime: { hooks },
      agents: [{ id: "main", brain: { provider: "demo" } }],
      tools: {
        modules: { workspace: {}, shell: {}, channels: { config: { providers } }, ...modules },
        capabilities: { default_policy: "auto", max_risk_level: "high", approve: [{ module: "shell" }] },
      },
    });
  }

  async function chatAfter(text) {
    const chat = chatWith(await world.newChat(), appId, { owner: world.holder });
    await chat.say(text);
    return chat;
  }
  const chatWithFile = () => chatAfter(`Write note.txt: ${privateWord}`);

  const world = {
    appId,
    ...{ owner: undefined, admin: undefined, holder: undefined, member: undefined },
    ...{ chat: undefined, runId: "", attachmentId: "", folder: newHome(), provider: undefined },
    appFile: (modules) => fileOf(appId, modules),
    pipelineFile: stringify({ trigger: { webhook: {} }, steps: [say("greet")] }),
    scheduleFile: stringify({ name: privateWord, delaySeconds: 86_400, steps: [steps[0]] }),

    seqOf: async (type, chat = world.chat) => (await chat.log()).findLast((event) => event.type === type).seq,
    newApp: async () => (await saveApp(world.owner, { yaml: fileOf(newId("app")) })).appId,
    newChat: async () => (await createSession(world.holder, { appId, name: privateWord })).id,
    newApproval: async () => (await (await chatAfter(`Run Bash: echo ${privateWord}`)).approval()).id,
    newSchedule: async () => (await createSchedule(world.holder, world.scheduleFile)).scheduleId,
    newPipeline: async () =>
      (await savePipeline(world.holder, { name: newId(privateWord), text: world.pipelineFile })).id,
    async newDeletedChat() {
      const id = await world.newChat();
      await db().$transaction((tx) => deleteAllButEvents(tx, id));
      return id;
    },
    async newFailedRun() {
      const { id } = await savePipeline(world.holder, { name: newId(privateWord), text: stringify({ steps }) });
      const { runId } = await runSavedPipeline(world.holder, id);
      return (await waitForRun(world.holder, runId, AbortSignal.timeout(25_000))).runId;
    },
    async newFailedAction() {
      const chat = await chatWithFile();
      return { streamId: chat.id, seq: await world.seqOf("action.finished", chat) };
    },
    async newFailedMessage() {
      const sender = { appId, provider: "out", userId: world.holder.id, sessionId: world.chat.id };
      const data = { id: newId("msg"), ...sender, status: "failed", message: { text: "Hi" } };
      return (await db().delivery.create({ data })).id;
    },
  };

  beforeAll(async () => {
    const { owner } = sluice;
    const holder = await addUser(owner, "holder@example.com");
    Object.assign(world, { owner, holder, provider: await startProviderServer() });
    world.admin = await addUser(owner, "admin@example.com", "admin");
    world.member = await addUser(owner, "member@example.com");
    await saveApp(owner, { yaml: world.appFile() });
    await saveProvider(owner, { kind: "images", form: { url: world.provider.url, model: "painter" } });

    world.chat = await chatWithFile();
    const file = async () => ({ name: "a.txt", content: Buffer.from(privateWord) });
    world.attachmentId = (await attachOnce(db(), { userId: holder.id, streamId: world.chat.id, key: "a" }, file)).id;
    world.runId = (await runPipelineText(holder, stringify({ name: privateWord, steps }))).runId;
    await Promise.all([
      waitForRun(holder, world.runId, AbortSignal.timeout(25_000)),
      world.newApproval(),
      world.newPipeline(),
      world.newSchedule(),
      createToken(holder, { name: privateWord }),
      saveCredential(holder, { name: privateWord, scope: "per_user", apiKey: "made-up" }),
      saveContact(holder, { email: `${privateWord}@example.com` }),
      openClientSession(holder, { appId, client: "mcp", name: privateWord }),
    ]);
  });
  afterAll(() => world.provider?.close());
  return world;
}
