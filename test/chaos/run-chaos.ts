import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { type Deployment, startDeployment } from "./deployment";
import { type Fault, faultsOn, faultWeights } from "./faults";
import { inspect } from "./inspect";
import { startOutsideWorld } from "./outside-world";
import { actionsOnCall, startTraffic } from "./traffic";

export interface ChaosOptions {
  seed: number;
  /** It goes on until it has reached both. */
  faults: number;
  actions: number;
  workers: number;
  report?(line: string): void;
}

/** The seed fixes the faults, their victims and the pauses between them. Every kind comes once before any repeats. */
function schedule(seed: number) {
  const kinds = Object.keys(faultWeights) as Fault[];
  const weighted = kinds.map((kind) => ({ arbitrary: fc.constant(kind), weight: faultWeights[kind] }));
  const step = fc.record({ fault: fc.oneof(...weighted), draw: fc.nat(99), pauseMs: fc.nat(1500) });
  const [opening = []] = fc.sample(fc.shuffledSubarray(kinds, { minLength: kinds.length }), {
    seed,
    numRuns: 1,
    unbiased: true,
  });
  return fc
    .sample(step, { seed, numRuns: 10_000, unbiased: true })
    .map((each, index) => ({ ...each, fault: opening[index] ?? each.fault }));
}

export async function runChaos({ seed, faults: fewestFaults, actions, workers, report }: ChaosOptions) {
  const world = await startOutsideWorld();
  const deployment = await startDeployment(workers, world.auditUrl);
  try {
    const traffic = await startTraffic(deployment, world, 6);
    const faults = faultsOn(deployment, world, traffic);
    const inflicted: Partial<Record<Fault, number>> = {};

    for (const [index, { fault, draw, pauseMs }] of schedule(seed).entries()) {
      await Promise.race([sleep(pauseMs), traffic.going]);
      const due = await actionsDue(deployment);
      if (index >= fewestFaults && due >= actions) break;
      report?.(`${index + 1}. ${fault} (${due} actions so far)`);
      await faults.inflict[fault](draw);
      inflicted[fault] = (inflicted[fault] ?? 0) + 1;
    }

    const calm = Promise.all([faults.settled(), traffic.stop()]).then(() => drain(deployment));
    const isCalm = await Promise.race([calm.then(() => true), sleep(120_000, false, { ref: false })]);
    if (!isCalm) throw new Error(`These never finished: ${JSON.stringify(await unfinished(deployment))}`);
    await traffic.insist("GET", "/apps/chaos");
    return { ...(await inspect(deployment, world, traffic)), inflicted, takeoversMs: faults.takeoversMs };
  } finally {
    await deployment.stop();
    await world.close();
  }
}

async function actionsDue(deployment: Deployment): Promise<number> {
  const [row] = await deployment.query("SELECT count(*)::int FROM notifications WHERE title = 'ran'").catch(() => []);
  return (row?.count ?? 0) * actionsOnCall;
}

function unfinished(deployment: Deployment) {
  return deployment.query(`
    SELECT id, status, owner, poked, streams.seq, sent.seq AS sent
    FROM streams LEFT JOIN audit_cursors sent ON sent.stream_id = id
    WHERE status <> 'idle' OR streams.seq > coalesce(sent.seq, 0)`);
}

async function drain(deployment: Deployment): Promise<void> {
  while ((await unfinished(deployment)).length > 0) await sleep(200);
}
