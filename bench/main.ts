import { cpus, totalmem } from "node:os";
import { buildPages } from "@/cli/build";
import { ensureBubblewrap, ensurePostgres } from "@/cli/requirements";
import setUpHomes from "@/test/global-setup";
import { audit } from "./audit";
import { backtest } from "./backtest";
import { type Bench, startBench } from "./bench";
import { claudeCode, outsideSessions } from "./claude-code";
import { editor } from "./editor";
import { localHook } from "./local-hook";
import { longChat } from "./long-chat";
import { manyChats } from "./many-chats";
import { modelRequest } from "./model-request";
import { builtInPacks, packSave } from "./packs";
import { pipelineLoops } from "./pipeline-loops";
import { pipelineRuns } from "./pipeline-runs";
import { readCommand } from "./read-command";
import { suggestions } from "./suggestions";
import { toolRound } from "./tool-round";

const benchmarks: Record<string, (bench: Bench) => Promise<Record<string, number>>> = {
  "tool-round": toolRound,
  "model-request": modelRequest,
  "many-chats": manyChats,
  "long-chat": longChat,
  "pipeline-runs": pipelineRuns,
  "pipeline-loops": pipelineLoops,
  editor,
  backtest,
  suggestions,
  "claude-code": claudeCode,
  "outside-sessions": outsideSessions,
  "local-hook": localHook,
  "read-command": readCommand,
  "built-in-packs": builtInPacks,
  "pack-save": packSave,
  audit,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown) {
  console.error(`There is no benchmark named ${unknown}. They are: ${Object.keys(benchmarks).join(", ")}.`);
  process.exit(1);
}

await ensurePostgres();
await ensureBubblewrap();
await buildPages({ dev: false });
console.log(
  `Node.js ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
);

// Each gets a new server and a new database.
const removeHomes = await setUpHomes();
for (const [name, measure] of Object.entries(benchmarks).filter(([name]) => !asked.length || asked.includes(name))) {
  console.log(`\n${name}`);
  const bench = await startBench();
  const measurements = await measure(bench).finally(() => Promise.all([bench.server.stop(), bench.model.close()]));
  console.table(
    Object.fromEntries(Object.entries(measurements).map(([label, value]) => [label, +value.toPrecision(3)])),
  );
}
await removeHomes();
