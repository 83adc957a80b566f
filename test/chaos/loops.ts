import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import type { Deployment } from "./deployment";
import type { OutsideWorld } from "./outside-world";

type Insist = (method: string, route: string, body?: unknown, headers?: object) => Promise<{ runId: string }>;

const itemsInLoop = 6;
const key = "chaos-webhook-key";
const tell = (id: string, message: string) => ({ id, toolName: "notify_user", args: { title: "step", message } });

/** Every post of a loop's item fires a hook that starts a second pipeline. */
const appFile = stringify({
  app: { app_id: "loops", name: "Loops" },
  runtime: {
    hooks: [
      {
        id: "start",
        on: "tool_end",
        action: { type: "run_pipeline", name: "echo", inputs: { mark: "{{tool.params.body}}" } },
      },
    ],
  },
  agents: [{ id: "main", brain: { provider: "default" } }],
  tools: { modules: { http: { config: { allow_private_hosts: true } } } },
});

const echoFile = stringify({ inputs: { mark: "string" }, steps: [tell("tell", "{{inputs.mark}} echoed")] });

function loopFile({ webhookUrl }: OutsideWorld): string {
  const post = { id: "post", toolName: "http.post", args: { url: webhookUrl, body: "{{item}}", timeout: 2 } };
  const each = {
    items: "{{inputs.items}}",
    concurrency: 3,
    continueOnError: true,
    steps: [tell("tell", "{{item}}"), post],
  };
  return stringify({
    appId: "loops",
    inputs: { mark: "string", items: "array" },
    trigger: { webhook: { api_key: key } },
    steps: [
      { id: "each", type: "forEach", ...each },
      { id: "confirm", type: "approval", message: "{{inputs.mark}}" },
      tell("after", "{{inputs.mark}} approved"),
    ],
  });
}

/** A sender of webhooks that start a loop, and the person who approves each run when its loop is done. */
export async function loopTraffic(deployment: Deployment, world: OutsideWorld, insist: Insist) {
  await insist("PUT", "/apps/loops", appFile);
  await insist("PUT", "/pipelines/echo", echoFile);
  await insist("PUT", "/pipelines/loop", loopFile(world));
  const sent: { mark: string; items: string[] }[] = [];

  /** An answer that was lost on its way is given again, and then finds nothing to approve. */
  async function approveUntilEnded(runId: string) {
    for (; ; await sleep(300)) {
      const run = await deployment
        .api("GET", `/api/v1/runs/${runId}`)
        .then((response) => response.json())
        .catch(() => undefined);
      if (run?.endedAt) return;
      const id = run?.steps?.[1].approvalId;
      if (id) await deployment.api("POST", `/api/v1/approvals/${id}`, { decision: "approve" }).catch(() => undefined);
    }
  }

  return {
    sent,
    async runOne() {
      const mark = `loop${sent.length}`;
      const inputs = { mark, items: Array.from({ length: itemsInLoop }, (_, index) => `${mark}x${index}`) };
      const { runId } = await insist("POST", "/pipelines/loop/inbound", inputs, {
        "X-API-Key": key,
        "Idempotency-Key": mark,
      });
      sent.push(inputs);
      await approveUntilEnded(runId);
    },
  };
}
