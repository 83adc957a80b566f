// main.ts starts this in a network namespace, which it shares with the server, the models and the agents.
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { startServer } from "@/test/server";
import { openLoopback } from "./loopback";
import { readOptions } from "./options";
import { saveEvents } from "./record";
import { type Check, isPiped, withServerDown, withServerUp } from "./scripts";
import { prepareTrial, type Trial } from "./trial";

openLoopback();
// Under root, Postgres runs as another user.
chmodSync(homedir(), 0o755);
console.log(`Working in ${homedir()}, which is kept if anything fails.`);

const { modules, agentIds, setups, record } = readOptions();
const checksOf =
  ({ agent, version, setup }: Trial): Check =>
  (claim, holds) => {
    console.log(`${holds ? "ok    " : "FAILED"} ${agent.name} ${version}, by ${setup}: ${claim}`);
    if (!holds) process.exitCode = 1;
  };

let server = await startServer({ home: mkdtempSync(`${homedir()}/sluice-`) });
const trials: Trial[] = [];
try {
  for (const agentId of agentIds) {
    for (const setup of setups) {
      const trial = await prepareTrial(server, modules, agentId, setup);
      trials.push(trial);
      const check = checksOf(trial);
      check("it makes every call", await trial.run(withServerUp(trial, server, check)));
      if (record && setup === "hook") saveEvents(trial);
    }
  }

  await server.stop();
  for (const trial of trials) {
    const check = checksOf(trial);
    check("with the server down, it makes every call", await trial.run(withServerDown(trial, check)));
  }

  server = await startServer({ home: server.home, env: { PORT: new URL(server.url).port } });
  for (const trial of trials.filter(({ setup }) => setup === "connect")) {
    checksOf(trial)("a pipe fires once the server is back", await isPiped(server, trial.appId, "5353", 90));
  }
} finally {
  for (const { setup, agent, sluice, close } of trials) {
    await close();
    if (setup === "connect") sluice("disconnect", agent.id);
  }
  await server.stop();
}
if (!process.exitCode) rmSync(homedir(), { recursive: true });
