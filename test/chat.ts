import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { stringify } from "yaml";
import { newId } from "@/lib/core/ids";
import { startWorker } from "@/lib/engine/worker/worker";
import { ensureOwner } from "@/lib/services/accounts/owner";
import { saveApp } from "@/lib/services/apps/apps";
import { listEvents } from "@/lib/services/chats/events";
import { openFile } from "@/lib/services/chats/files";
import { sendMessage, waitForTurn } from "@/lib/services/chats/messages";
import { createSession, getSession } from "@/lib/services/chats/sessions";
import { listApprovals } from "@/lib/services/inbox/approvals";
import { useDatabase } from "./database";
import { startModelServer } from "./model-server";

/** A scripted reply that calls one tool. */
export const calls = (name, args = {}) => ({ calls: [{ name, args }] });
export const bash = (command) => calls("Bash", { command });

/** Polls with room for a busy machine. */
export const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 25 });

/**
 * Call at the top of a test file for real turns: a database, a worker, an owner, and for each test a scripted model.
 *
 *     const sluice = useSluice();
 *     const chat = await sluice.chat({ hooks: [...], modules: { shell: {} } });
 *     sluice.model.script(bash("ls"), "Done.");
 *     await chat.say("List the files");
 */
export function useSluice() {
  const { home } = useDatabase();
  let worker;

  const sluice = {
    home,
    owner: undefined,
    model: undefined,

    /** Saves an app on the scripted model. Keys other than these go to the top level of the file. */
    async app({ id = newId("app"), hooks, modules, capabilities, runtime, agent, brain, tools, ...rest } = {}) {
      const file = {
        app: { app_id: id, name: "Test app" },
        runtime: { hooks, ...runtime },
        agents: [{ id: "main", brain: { ...sluice.brain(), ...brain }, ...agent }],
        tools: { modules: modules ?? { shell: {}, workspace: {} }, capabilities, ...tools },
        ...rest,
      };
      await saveApp(sluice.owner, { yaml: stringify(file) }).catch((error) => {
        throw new Error(`${error.message}\n${JSON.stringify(error.diagnostics, null, 2)}`);
      });
      return id;
    },

    brain: () => ({
      provider: "openai",
      model: "scripted",
      config: { base_url: sluice.model.url, api_key: "test-key" },
    }),

    /** Opens a chat with a new app, or with a saved one by its id. */
    async chat(app = {}, options = {}) {
      const appId = typeof app === "string" ? app : await sluice.app(app);
      const { id } = await createSession(sluice.owner, { appId, ...options });
      return chatWith(id, appId, sluice);
    },

    /** The messages of the model's last request, or of an earlier one. */
    sent: (index = -1) => sluice.model.requests.at(index).messages,
    /** The tool results in it, parsed. */
    results: (index = -1) =>
      sluice
        .sent(index)
        .filter(({ role }) => role === "tool")
        .map(({ content }) => JSON.parse(content.split("\n")[0])),

    /** Drops all work in hand without recording anything, as a crash does, and starts another worker. */
    async restart(meanwhile = async () => {}) {
      await worker.stop(0);
      await meanwhile();
      worker = await startWorker();
    },
  };

  beforeAll(async () => {
    const { id, email } = await ensureOwner();
    sluice.owner = { id, email, role: "owner" };
    worker = await startWorker();
  });
  afterAll(() => worker?.stop(0));
  beforeEach(async () => {
    sluice.model = await startModelServer();
  });
  afterEach(() => sluice.model.close());
  return sluice;
}

export function chatWith(id, appId, { owner }) {
  let last;
  const chat = {
    id,
    appId,
    async send(text = "Go") {
      last = await sendMessage(owner, id, { text });
      return last;
    },
    /** Waits for the last message's turn to end, or to wait for an approval. */
    answer: (sent = last) => waitForTurn(id, sent, AbortSignal.timeout(25_000)),
    say: async (text = "Go") => chat.answer(await chat.send(text)),
    session: () => getSession(owner, id),
    log: async () => (await listEvents(owner, id, { limit: 100_000 })).events,
    /** The data of each event of one type. */
    events: async (type) => (await chat.log()).filter((event) => event.type === type).map(({ data }) => data),
    file: async (path) => new Response((await openFile(owner, id, path)).body).text(),
    approval: async () =>
      (await listApprovals(owner, { page: 1, limit: 200 })).approvals.find(({ sessionId }) => sessionId === id),
  };
  return chat;
}
