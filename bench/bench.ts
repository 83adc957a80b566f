import { chromium, type Page } from "@playwright/test";
import pg from "pg";
import { stringify } from "yaml";
import { newId } from "@/lib/core/ids";
import { findChromium } from "@/test/chromium";
import { type ModelServer, startModelServer } from "@/test/model-server";
import { startServer } from "@/test/server";

export interface Bench {
  server: Awaited<ReturnType<typeof startServer>>;
  model: ModelServer;
  /** How long the model takes over each reply. */
  delayMs: number;
}

/** The real server, and a model that calls a tool until it has been asked as often as the user's message says. */
export async function startBench(): Promise<Bench> {
  const bench = { server: await startServer(), model: await startModelServer(), delayMs: 0 };
  bench.model.respond(({ messages }) => {
    bench.model.requests.length = 0;
    const asked = messages.findLastIndex(({ role }: { role: string }) => role === "user");
    const isLast = (messages.length - asked + 1) / 2 >= Number(messages[asked].content);
    const calls = [{ name: "Glob", args: { pattern: "*.txt" }, id: newId("call") }];
    return { ...(isLast ? { text: "Done." } : { calls }), delayMs: bench.delayMs };
  });
  return bench;
}

export async function call({ server }: Bench, method: string, route: string, body?: unknown) {
  const response = await server.api(method, `/api/v1${route}`, body);
  if (!response.ok) throw new Error(`${method} ${route}: ${response.status} ${await response.text()}`);
  return response.json();
}

export async function saveApp(bench: Bench, hooks: object[]): Promise<string> {
  const id = newId("bench");
  const brain = { provider: "openai", model: "scripted", config: { base_url: bench.model.url, api_key: "none" } };
  const file = {
    app: { app_id: id, name: "Benchmark" },
    runtime: { max_turns: 1000, hooks },
    agents: [{ id: "main", brain }],
    tools: { modules: { filesystem: {}, workspace: {} } },
  };
  await call(bench, "PUT", `/apps/${id}`, stringify(file, { aliasDuplicateObjects: false }));
  return id;
}

export async function openChat(bench: Bench, appId: string) {
  const { id } = await call(bench, "POST", `/apps/${appId}/sessions`, {});
  return {
    id: id as string,
    async say(rounds: number) {
      const answer = await call(bench, "POST", `/sessions/${id}/messages`, { text: String(rounds), wait: true });
      if (answer.status !== "completed" || answer.toolCallsCount !== rounds - 1)
        throw new Error(JSON.stringify(answer));
    },
  };
}

/** Gives `work` a page on which the owner is signed in. */
export async function withBrowser(bench: Bench, work: (page: Page) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-background-networking"] });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, bypassCSP: true });
    await page.goto(await bench.server.loginLink());
    await work(page);
  } finally {
    await browser.close();
  }
}

/** Tables with their indexes. */
export async function tableBytes(url: string): Promise<number> {
  const client = new pg.Client(url);
  await client.connect();
  const { rows } = await client
    .query("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
    .finally(() => client.end());
  return Number(rows[0].sum);
}

export function percentile(samples: number[], share: number): number {
  return (
    samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))] ?? Number.NaN
  );
}

export const median = (samples: number[]) => percentile(samples, 0.5);
