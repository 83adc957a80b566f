import { setTimeout as sleep } from "node:timers/promises";
import { signal } from "@/test/server";
import type { Deployment, Service } from "./deployment";
import type { Health, OutsideWorld } from "./outside-world";
import type { Traffic } from "./traffic";

/** Each fault, with how often it is drawn. */
export const faultWeights = {
  "kill a worker": 4,
  "kill the web server": 2,
  "kill Postgres": 2,
  "freeze a worker": 1,
  "fail the model": 2,
  "hang the model": 1,
  "fail the webhook": 2,
  "hang the webhook": 1,
  "fail a table": 1,
  "hang an outside session's destination": 1,
};
export type Fault = keyof typeof faultWeights;

const tableFailsMs = 6000;

export function faultsOn(deployment: Deployment, world: OutsideWorld, { outside }: Traffic) {
  const frozen = new Set<Service>();
  const aftermath: Promise<unknown>[] = [];
  /** From a worker's end or freeze until none of its streams is still its own. */
  const takeoversMs = { killed: [] as number[], frozen: [] as number[] };
  let postgresKills = 0;

  /** Waits for a worker that is up, so that no fault is wasted on a process that is already down. */
  async function victimAmong(services: Service[], draw: number) {
    for (; ; await sleep(50)) {
      const up = services.filter((service) => service.running && !frozen.has(service));
      const service = up[draw % up.length];
      if (!service?.running) continue;
      const { pid } = service.running;
      const pattern = `sluice % pid ${pid}`;
      const [presence] = await deployment
        .query("SELECT application_name FROM pg_stat_activity WHERE application_name LIKE $1", pattern)
        .catch(() => []);
      if (presence) return { service, pid, workerId: presence.application_name.split(" ")[1] as string };
    }
  }

  async function awaitTakeover(workerId: string, into: number[]) {
    const [began, killsBefore] = [performance.now(), postgresKills];
    const holds = () =>
      deployment.query("SELECT FROM streams WHERE owner = $1", workerId).then(
        ({ length }) => length,
        () => 1,
      );
    if (!(await holds())) return;
    while (await holds()) await sleep(100);
    if (postgresKills === killsBefore) into.push(performance.now() - began);
  }

  async function kill(services: Service[], draw: number) {
    const { service, workerId } = await victimAmong(services, draw);
    await service.running?.stop("SIGKILL");
    aftermath.push(awaitTakeover(workerId, takeoversMs.killed));
  }

  /** It wakes once it has been replaced, to find that its writes are refused. */
  async function freeze(draw: number) {
    const { service, pid, workerId } = await victimAmong(deployment.workers, draw);
    frozen.add(service);
    signal(pid, "SIGSTOP");
    const thaw = () => signal(pid, "SIGCONT") && frozen.delete(service);
    aftermath.push(awaitTakeover(workerId, takeoversMs.frozen).then(thaw));
  }

  async function setHealth(who: keyof OutsideWorld["healthOf"], health: Health) {
    world.healthOf[who] = health;
    await sleep(400);
    world.healthOf[who] = "well";
  }

  /** The database refuses every notification that a hook sends. */
  async function failTable() {
    await deployment.query("ALTER TABLE notifications ADD CONSTRAINT failing CHECK (title <> 'ran') NOT VALID");
    await sleep(tableFailsMs);
    await deployment.query("ALTER TABLE notifications DROP CONSTRAINT failing");
  }

  /** It hangs until the agent has had three more calls answered, which it won't if answers wait for the pipe. */
  async function hangDestination() {
    const wanted = outside.due.length + 3;
    world.destination.available = (async () => {
      while (outside.due.length < wanted && outside.timeouts.length === 0) await sleep(50);
    })();
    await world.destination.available;
  }

  const inflict: Record<Fault, (draw: number) => Promise<void>> = {
    "kill a worker": (draw) => kill(deployment.workers, draw),
    "kill the web server": (draw) => kill([deployment.web], draw),
    "kill Postgres": () => {
      postgresKills += 1;
      return deployment.killPostgres();
    },
    "freeze a worker": freeze,
    "fail the model": () => setHealth("model", "failing"),
    "hang the model": () => setHealth("model", "hanging"),
    "fail the webhook": () => setHealth("webhook", "failing"),
    "hang the webhook": () => setHealth("webhook", "hanging"),
    "fail a table": failTable,
    "hang an outside session's destination": hangDestination,
  };
  return { inflict, takeoversMs, settled: () => Promise.all(aftermath) };
}
