import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import { newHome } from "@/test/home";
import type { Deployment } from "./deployment";
import { loopTraffic } from "./loops";
import { guardFile, outsideAgent } from "./outside-agent";
import type { OutsideWorld } from "./outside-world";

const command = "{{tool.params.command}}";
const append = (path: string) => ({
  type: "module_action",
  module: "workspace",
  action: "write",
  params: { path, content: `${command}\n`, append: true },
});

/** Five actions are due on each call. */
export const actionsOnCall = 5;

function appFile({ modelUrl, webhookUrl }: OutsideWorld): string {
  const post = { type: "pipe", to: "http.post", map: { body: command }, extra: { url: webhookUrl, timeout: 2 } };
  const chain = [{ type: "notify", title: "ran", message: command }, post, append("after-post.log")];
  const brain = { provider: "openai", model: "scripted", timeout: 4, config: { base_url: modelUrl, api_key: "none" } };
  return stringify({
    app: { app_id: "chaos", name: "Chaos" },
    runtime: {
      hooks: [
        {
          id: "before",
          on: "tool_start",
          condition: { type: "tool_name", match: "bash" },
          action: append("start.log"),
        },
        { id: "after", on: "tool_end", condition: { type: "tool_name", match: "bash" }, action: append("end.log") },
        {
          id: "tell",
          on: "tool_end",
          condition: { type: "tool_name", match: "bash" },
          action: { type: "chain", actions: chain, stop_on_failure: false },
        },
      ],
    },
    agents: [{ id: "main", brain }],
    tools: { modules: { shell: {}, workspace: {}, http: { config: { allow_private_hosts: true } } } },
  });
}

/** People who chat and run pipelines, and an outside agent. They go on until told to stop, and try again when the server doesn't answer. */
export async function startTraffic(deployment: Deployment, world: OutsideWorld, chatters: number) {
  const workdir = newHome();
  /** The messages that Sluice has acknowledged. */
  const sent: string[] = [];
  let isGoing = true;

  async function insist(method: string, route: string, body?: unknown, headers = {}) {
    for (;;) {
      const answer = await deployment
        .api(method, `/api/v1${route}`, body, headers)
        .then(async (response) => ({ status: response.status, body: await response.json() }))
        .catch(() => undefined);
      if (answer && answer.status < 300) return answer.body;
      if (answer && answer.status < 500) throw new Error(`${method} ${route}: ${JSON.stringify(answer)}`);
      await sleep(250);
    }
  }
  const openChat = async () => (await insist("POST", "/apps/chaos/sessions", { workdir })).id;

  async function chat(name: string) {
    for (let serial = 0; isGoing; serial++) {
      const id = await openChat();
      // Several wait in the queue, so that the workers stay busy while the web server is down.
      const texts = [1, 2, 3].map((turn) => `${name}x${serial}x${turn}`);
      for (const text of texts) {
        const wait = text === texts.at(-1);
        await insist("POST", `/sessions/${id}/messages`, { text, wait }, { "Idempotency-Key": text });
        sent.push(text);
      }
    }
  }

  async function runPipelines() {
    for (let serial = 0; isGoing; serial++) {
      const agentId = await openChat();
      const mark = `run${serial}`;
      const steps = [
        { id: "tell", toolName: "notify_user", args: { title: "step", message: mark } },
        { id: "instruct", toolName: "send_instructions_to_agent", args: { agentId, instructions: mark } },
        { id: "post", toolName: "http.post", args: { url: world.webhookUrl, body: mark, timeout: 2 } },
      ];
      // Sent once only, since this route takes no key. The log says which runs were accepted.
      const run = { name: mark, appId: "chaos", steps };
      const response = await deployment.api("POST", "/api/v1/tools/run_tool_pipeline", run).catch(() => undefined);
      if (response && response.status >= 400 && response.status < 500) throw new Error(await response.text());
    }
  }

  const outside = outsideAgent(deployment);
  async function workOutside() {
    for (; isGoing; await sleep(300)) await outside.call();
  }

  await insist("PUT", "/apps/chaos", appFile(world));
  await insist("PUT", "/apps/guard", guardFile(world));
  const loops = await loopTraffic(deployment, world, insist);
  async function runLoops() {
    while (isGoing) await loops.runOne();
  }

  const going = Promise.all([
    runLoops(),
    runPipelines(),
    workOutside(),
    ...Array.from({ length: chatters }, (_, index) => chat(`c${index}`)),
  ]);
  return {
    workdir,
    sent,
    outside,
    loops,
    insist,
    /** Rejects if a request is refused. */
    going,
    async stop() {
      isGoing = false;
      await going;
    },
  };
}

export type Traffic = Awaited<ReturnType<typeof startTraffic>>;
