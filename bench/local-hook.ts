import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { stringify } from "yaml";
import { projectRoot } from "@/lib/host/project-root";
import { newLaptop } from "@/test/laptop";
import { type Bench, call, median } from "./bench";
import { installPeers, peerFolder } from "./peers";

const warmUp = 5;
const commands = { allowed: "git status && npm test | tail -n 20", refused: "cd src && git reset --hard HEAD~1" };

/**
 * A whole hook process, from its start to its exit, for Sluice with every built-in pack and for cc-safety-net. They
 * take turns on the same event. Sluice's delivery to the server goes on meanwhile, and slows both.
 */
export async function localHook(bench: Bench, rounds = 60) {
  installPeers();
  const packs = readdirSync(path.join(projectRoot, "packs")).map((file) => `sluice/${path.parse(file).name}`);
  await call(bench, "PUT", "/apps/local", stringify({ app: { app_id: "local", name: "Local" }, runtime: { packs } }));
  const laptop = newLaptop();
  await laptop.run([
    "connect",
    "claude-code",
    "--app",
    "local",
    "--url",
    bench.server.url,
    "--token",
    bench.server.token,
  ]);
  const hook = ["hook", "local", "--agent", "claude-code", "--local"];
  const programs = {
    "as connect sets it up": [path.join(projectRoot, "bin/sluice-client.cjs"), ...hook],
    "through the full package's `sluice`": [path.join(projectRoot, "bin/sluice.js"), ...hook],
    peer: [path.join(peerFolder, "node_modules/cc-safety-net/dist/bin/cc-safety-net.js"), "hook", "--claude-code"],
  };

  const figures: Record<string, number> = {};
  for (const [kind, command] of Object.entries(commands)) {
    const samples = Object.entries(programs).map(([name, args]) => ({ name, args, times: [] as number[] }));
    for (let round = -warmUp; round < rounds; round++) {
      const use = { tool_name: "Bash", tool_input: { command }, tool_use_id: `toolu_${round}` };
      const input = JSON.stringify({ hook_event_name: "PreToolUse", session_id: kind, cwd: laptop.project, ...use });
      // Each program follows each of the others equally often.
      for (const { name, args, times } of round % 2 ? samples : samples.toReversed()) {
        const began = performance.now();
        const options = { input, cwd: laptop.project, env: { HOME: laptop.home, PATH: process.env.PATH } };
        const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
        if (round >= 0) times.push(performance.now() - began);
        if (status !== 0 || /"(deny|ask)"/.test(String(stdout)) !== (kind === "refused")) {
          throw new Error(`${name} answered ${command} with ${stdout}${stderr}`);
        }
      }
    }
    const peer = median(samples.at(-1)?.times ?? []);
    figures[`${kind}: cc-safety-net, median ms`] = peer;
    for (const { name, times } of samples.slice(0, -1))
      figures[`${kind}: Sluice ${name} ÷ cc-safety-net`] = median(times) / peer;
  }
  laptop.killBackground();
  return figures;
}
