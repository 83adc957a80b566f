import { execFileSync } from "node:child_process";
import { StreamState } from "@/lib/core/events/stream-state";
import { newId } from "@/lib/core/ids";
import { forgetSettings } from "@/lib/host/settings";
import { ensureOwner } from "@/lib/services/accounts/owner";
import { closeDb, db } from "@/lib/store/db";
import { append, createStream, prepare } from "@/lib/store/log/streams";
import { type Bench, call, median, percentile, saveApp } from "./bench";
import { historyOf } from "./suggestions/history";
import { firstEventOf, score } from "./suggestions/score";

const histories = Number(process.env.SUGGESTION_HISTORIES ?? 200);
const size = Number(process.env.SUGGESTION_CALLS ?? 100_000);

export async function suggestions(bench: Bench) {
  // The tests and the detectors were written against seeds below 1000.
  const { planted, suggested, missed, wrong } = await score(Array.from({ length: histories }, (_, at) => 1000 + at));
  for (const line of [...missed.map((each) => `Missed in ${each}`), ...wrong.map((each) => `False in ${each}`)]) {
    console.log(line);
  }
  return {
    "Habits planted": planted,
    "Of them, found": planted - missed.length,
    Suggestions: suggested,
    "Of them, false": wrong.length,
    ...(await timeScan(bench)),
  };
}

/** Reads a long history through the server, while another app's outside agent makes one call after another. */
async function timeScan(bench: Bench) {
  const { appId, calls } = await writeHistory(bench);
  const liveApp = await saveApp(bench, []);
  async function liveCall(): Promise<number> {
    const began = performance.now();
    const ids = { sessionId: "live", callId: newId("call") };
    await call(bench, "POST", `/apps/${liveApp}/calls`, { ...ids, tool: "Bash", params: { command: "ls" } });
    const ms = performance.now() - began;
    await call(bench, "POST", `/apps/${liveApp}/calls/result`, { ...ids, result: "ok" });
    return ms;
  }
  const residentMiB = () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(bench.server.pid)])) / 1024;
  async function timedScan() {
    const began = performance.now();
    const { callsRead } = await call(bench, "GET", `/apps/${appId}/suggestions`);
    if (callsRead !== calls) throw new Error(`It read ${callsRead} of ${calls} calls.`);
    return (performance.now() - began) / 1000;
  }

  const before: number[] = [];
  for (let count = 0; count < 300; count++) before.push(await liveCall());
  const memory = [residentMiB()];
  const watch = setInterval(() => memory.push(residentMiB()), 250);
  const seconds = await timedScan().finally(() => clearInterval(watch));

  // A new version has the log read again.
  await call(bench, "PUT", `/apps/${appId}`, `${(await call(bench, "GET", `/apps/${appId}`)).yaml}\n# Again.\n`);
  const during: number[] = [];
  let isDone = false;
  const scanning = timedScan().finally(() => {
    isDone = true;
  });
  while (!isDone) during.push(await liveCall());
  await scanning;
  return {
    "Calls read": calls,
    "Reading them, s": seconds,
    "Growth of the server's memory, MiB": Math.max(...memory) - (memory[0] ?? 0),
    "A live call before: median, ms": median(before.slice(100)),
    "A live call meanwhile: median, ms": median(during),
    "A live call meanwhile: 99th percentile, ms": percentile(during, 0.99),
    "A live call meanwhile ÷ before": median(during) / median(before.slice(100)),
  };
}

/** Stores made-up chats through the real append, until they have `size` calls. */
async function writeHistory(bench: Bench): Promise<{ appId: string; calls: number }> {
  const { yaml, sessions, isOutside } = historyOf(7, Math.ceil(size / 3));
  const { appId } = await call(bench, "PUT", "/apps/made-up-7", yaml);
  process.env.SLUICE_HOME = bench.server.home;
  forgetSettings();
  let calls = 0;
  try {
    const { id: userId } = await ensureOwner();
    for (const events of sessions) {
      if (calls >= size) break;
      const [id, first, state] = [newId("ses"), firstEventOf(appId, isOutside), new StreamState()];
      await db().$transaction((tx) =>
        createStream(tx, { id, first }, () => tx.session.create({ data: { id, appId, userId } })),
      );
      state.apply(first);
      const ready = events.map((event) => {
        const prepared = prepare(event, state);
        state.apply(prepared);
        return prepared;
      });
      await append(undefined, await db().stream.findUniqueOrThrow({ where: { id } }), ready, "idle");
      calls += events.filter(({ type }) => type === "call.started" || type === "call.refused").length;
    }
    await db().$executeRaw`VACUUM ANALYZE`;
  } finally {
    await closeDb();
  }
  return { appId, calls };
}
