import { parseArgs } from "node:util";
import { buildPages } from "@/cli/build";
import { ensureBubblewrap, ensurePostgres } from "@/cli/requirements";
import setUpHomes from "@/test/global-setup";
import { runChaos } from "./run-chaos";

const number = (fallback: number) => ({ type: "string", default: String(fallback) }) as const;
const { values } = parseArgs({ options: { seed: number(1), faults: number(200), actions: number(10_000) } });

await ensurePostgres();
await ensureBubblewrap();
await buildPages({ dev: false });
const removeHomes = await setUpHomes();
const { broken, stats, inflicted, takeoversMs } = await runChaos({
  seed: Number(values.seed),
  faults: Number(values.faults),
  actions: Number(values.actions),
  workers: 2,
  report: console.log,
}).finally(removeHomes);

console.table({ ...inflicted, ...stats });
for (const [how, times] of Object.entries(takeoversMs)) {
  console.log(`The slowest of ${times.length} takeovers from a ${how} worker: ${Math.round(Math.max(0, ...times))} ms`);
}
for (const [promise, offenders] of Object.entries(broken)) {
  console.log(offenders.length === 0 ? `held    ${promise}` : `BROKEN  ${promise}, ${offenders.length} times:`);
  for (const offender of offenders.slice(0, 5)) console.log(`          ${offender}`);
}
process.exit(Object.values(broken).flat().length > 0 ? 1 : 0);
