import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { forgetSettings } from "@/lib/host/settings";
import { findOwner } from "@/lib/services/accounts/owner";
import { exportEntries } from "@/lib/services/audit/export";
import { closeDb, db } from "@/lib/store/db";
import { verifyChain } from "@/lib/store/log/verify";
import { daysAgo, writeHistory } from "./audit-history";
import { type Bench, call, median } from "./bench";

const size = Number(process.env.AUDIT_EVENTS ?? 1_000_000);

/** Reads go through the server. Exports and verification run in this process, where their memory can be watched. */
export async function audit(bench: Bench) {
  process.env.SLUICE_HOME = bench.server.home;
  forgetSettings();
  try {
    const { events, entries, session } = await writeHistory(size);
    await db().$executeRaw`VACUUM ANALYZE events`;
    const measurements: Record<string, number> = { Events: events, "Of them, entries": entries };
    for (const [name, route] of Object.entries(routesOf(session))) {
      const samples = [];
      for (let repeat = 0; repeat < 5; repeat++) samples.push(await timed(() => call(bench, "GET", route)));
      measurements[`${name}, ms`] = median(samples);
    }
    const csv = await watchMemory("CSV export", () => exportAll("csv"));
    const jsonLines = await watchMemory("JSON Lines export", () => exportAll("jsonl"));
    return {
      ...measurements,
      ...csv,
      ...jsonLines,
      "JSON Lines export ÷ CSV export": Number(jsonLines["JSON Lines export, s"]) / Number(csv["CSV export, s"]),
      ...(await watchMemory("Verification", verifyAll)),
    };
  } finally {
    await closeDb();
  }
}

function routesOf(session: string): Record<string, string> {
  const entries = (filter: Record<string, string>) => `/audit?${new URLSearchParams(filter)}`;
  return {
    "First page": entries({}),
    "A page 20 days back": entries({ before: `${daysAgo(20)}/ses_0/1` }),
    "A busy app": entries({ app: "app-1" }),
    "An app with only old entries": entries({ app: "retired" }),
    "A session": entries({ session }),
    "A user": entries({ user: "user-7" }),
    "A common tool": entries({ tool: "shell.bash" }),
    "A rare tool": entries({ tool: "http.post" }),
    "A hook": entries({ hook: "no-force" }),
    "A common outcome": entries({ outcome: "failed" }),
    "An outcome that never occurs": entries({ outcome: "interrupted" }),
    "One day": entries({ from: daysAgo(12), to: daysAgo(11) }),
    "A common word": entries({ search: "passed" }),
    "A common word and a rare one": entries({ search: "ticket 4217" }),
    "A word with a sign": entries({ search: "test /ticket-4217" }),
    "The failures behind the Overview's figure": entries({ counted: "failures", last: "30d" }),
    "A word that never occurs": entries({ search: "zeppelin" }),
    "Common filters that never meet": entries({ app: "app-1", tool: "shell.bash", kind: "hook", search: "passed" }),
    "Five filters": entries({ app: "app-2", user: "user-7", tool: "shell.bash", outcome: "failed", last: "30d" }),
    "Failed actions": "/audit/failed-actions?limit=20",
    "The Overview's charts for 24 hours": "/audit/activity?last=24h",
    "The Overview's charts for 30 days": "/audit/activity?last=30d",
    "The Overview's hooks for 30 days": "/audit/hooks?last=30d",
  };
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The most that the heap held beyond what it started with, looked at each second after a collection. */
async function watchMemory(name: string, work: () => Promise<unknown>) {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  const heldMB = () => {
    collect();
    return process.memoryUsage().heapUsed / 1e6;
  };
  const before = heldMB();
  let peak = before;
  const timer = setInterval(() => {
    peak = Math.max(peak, heldMB());
  }, 1000);
  const ms = await timed(work).finally(() => clearInterval(timer));
  return { [`${name}, s`]: ms / 1000, [`${name}, heap growth in MB`]: peak - before };
}

async function exportAll(format: "jsonl" | "csv"): Promise<void> {
  let lines = 0;
  for await (const piece of await exportEntries(await findOwner(), { format })) lines += piece.split("\n").length - 1;
  const [{ entries }] = await db().$queryRaw<[{ entries: number }]>`SELECT count(entry)::int AS entries FROM events`;
  if (lines !== entries + Number(format === "csv")) throw new Error(`${lines} lines for ${entries} entries.`);
}

async function verifyAll(): Promise<void> {
  const { firstBad } = await verifyChain();
  if (firstBad) throw new Error(firstBad.message);
}
