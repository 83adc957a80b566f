import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import pg from "pg";
import { clusterUrl } from "@/lib/host/cluster-files";
import { type Bench, median, openChat, saveApp, tableBytes } from "./bench";
import { installPeers, peerFolder } from "./peers";

const repeats = 9;
const lengths = [20, 200];

const pipe = {
  id: "log",
  on: "tool_end",
  action: {
    type: "pipe",
    to: "workspace.write",
    map: { path: "log", content: "{{tool.result}}\n" },
    extra: { append: true },
  },
};
const idle = Array.from({ length: 200 }, (_, index) => ({
  ...pipe,
  id: `idle-${index}`,
  on: index % 2 ? "tool_end" : "tool_start",
  condition: { type: "tool_name", match: "WsRead" },
}));

/** One model call and one cheap tool call, for Sluice through its HTTP API and for each peer, interleaved. */
export async function toolRound(bench: Bench) {
  const url = clusterUrl(bench.server.home);
  const peer = await startPeer(bench, url);
  const onPeer = (name: string) => async (rounds: number) => {
    peer.process.send({ name, rounds });
    await once(peer.process, "message");
  };
  const onSluice = async (hooks: object[]) => {
    const appId = await saveApp(bench, hooks);
    return async (rounds: number) => void (await (await openChat(bench, appId)).say(rounds));
  };
  const subjects = {
    floor: onPeer("floor"),
    langchain: onPeer("langchain"),
    sluice: await onSluice([]),
    "sluice, a pipe on every call": await onSluice([pipe]),
    "sluice, 200 hooks that don't match": await onSluice(idle),
  };

  for (const run of Object.values(subjects)) await run(100);
  const samples = new Map<string, number[]>();
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const rounds of lengths) {
      for (const [name, run] of Object.entries(subjects)) {
        const began = performance.now();
        await run(rounds);
        samples.set(`${name}@${rounds}`, [
          ...(samples.get(`${name}@${rounds}`) ?? []),
          (performance.now() - began) / rounds,
        ]);
      }
    }
  }
  const growth = async (database: string, run: (rounds: number) => Promise<void>) => {
    const before = await tableBytes(database);
    await run(200);
    return (await tableBytes(database)) - before;
  };
  const bytes = { sluice: await growth(url, subjects.sluice), langchain: await growth(peer.url, subjects.langchain) };
  peer.process.kill();

  const ms = (name: keyof typeof subjects, rounds: number) => median(samples.get(`${name}@${rounds}`) ?? []);
  const names = Object.keys(subjects) as (keyof typeof subjects)[];
  console.table(
    Object.fromEntries(
      names.map((name) => [
        name,
        Object.fromEntries(lengths.map((rounds) => [`ms at ${rounds}`, +ms(name, rounds).toFixed(2)])),
      ]),
    ),
  );
  console.table(bytes);
  return {
    "Sluice with a pipe ÷ the floor, 200 rounds (target: 2 at most)":
      ms("sluice, a pipe on every call", 200) / ms("floor", 200),
    "Sluice ÷ the floor, 20 rounds (target: 1.8 at most)": ms("sluice", 20) / ms("floor", 20),
    "LangChain ÷ Sluice, 20 rounds": ms("langchain", 20) / ms("sluice", 20),
    "LangChain ÷ Sluice, 200 rounds": ms("langchain", 200) / ms("sluice", 200),
    "LangChain ÷ Sluice with a pipe, 20 rounds": ms("langchain", 20) / ms("sluice, a pipe on every call", 20),
    "LangChain ÷ Sluice with a pipe, 200 rounds": ms("langchain", 200) / ms("sluice, a pipe on every call", 200),
    "A round at 200 ÷ a round at 20": ms("sluice", 200) / ms("sluice", 20),
    "200 idle hooks ÷ none": ms("sluice, 200 hooks that don't match", 200) / ms("sluice", 200),
    "Bytes, Sluice ÷ LangChain": bytes.sluice / bytes.langchain,
  };
}

/** The peers get a process of their own, as Sluice has, and a database of their own in the same cluster. */
async function startPeer({ model }: Bench, clusterAddress: string): Promise<{ process: ChildProcess; url: string }> {
  installPeers();
  const admin = new pg.Client(clusterAddress);
  await admin.connect();
  await admin.query("CREATE DATABASE peer").finally(() => admin.end());
  const url = Object.assign(new URL(clusterAddress), { pathname: "/peer" }).href;
  const process = fork(path.join(peerFolder, "run.js"), [model.url, url], { execArgv: [], env: {} });
  process.on("exit", (code) => code && process.emit("error", new Error("The peer failed. Its error is above.")));
  await once(process, "message");
  return { process, url };
}
