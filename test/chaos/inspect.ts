import { readFileSync } from "node:fs";
import type { Deployment } from "./deployment";
import { callsInTurn, type OutsideWorld } from "./outside-world";
import { actionsOnCall, type Traffic } from "./traffic";

function counterOf(items: string[]): (item: string) => number {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return (item) => counts.get(item) ?? 0;
}

/**
 * Holds what happened against each promise about crashes. What was due is worked out from the calls that the model
 * made, never from Sluice's own plans, and effects are counted where they landed.
 */
export async function inspect(deployment: Deployment, world: OutsideWorld, traffic: Traffic) {
  const dataOf = async (type: string) =>
    (await deployment.query("SELECT data FROM events WHERE type = $1", type)).map(({ data }) => data);
  const broken: Record<string, string[]> = {};
  const promise = (name: string, offenders: string[]) => Object.assign(broken, { [name]: offenders });

  const queued = await dataOf("message.queued");
  const turns = await dataOf("turn.ended");
  const timesQueued = counterOf(queued.map(({ text }) => text));
  const timesEnded = counterOf(turns.map(({ turnId }) => turnId));
  promise(
    "an acknowledged message starts one turn",
    traffic.sent.filter((text) => timesQueued(text) !== 1),
  );
  promise(
    "every turn ends, once",
    queued.filter(({ turnId }) => timesEnded(turnId) !== 1).map(({ text }) => text),
  );
  const isWhole = ({ status, toolCallsCount }: (typeof turns)[0]) =>
    status === "completed" && toolCallsCount === callsInTurn;
  const modelGaveOut = ({ error }: (typeof turns)[0]) => /Overloaded/.test(error?.message) || error?.code === "timeout";
  promise(
    "a model request that is cut off is sent again",
    turns.filter((turn) => !isWhole(turn) && !modelGaveOut(turn)).map((turn) => JSON.stringify(turn)),
  );

  const calls = (await dataOf("model.replied"))
    .flatMap((reply) => reply.calls)
    .map((call) => JSON.parse(call.arguments).command as string);
  const results = (await dataOf("call.finished")).filter(({ by }) => by.type === "agent");
  const started = new Map((await dataOf("call.started")).map(({ callId, params }) => [callId, params.command]));
  const endings = new Map(results.map(({ callId, ending }) => [started.get(callId), ending]));
  const workdirs = await deployment.query(
    "SELECT DISTINCT workdir FROM sessions s WHERE EXISTS (SELECT FROM workspace_files WHERE session_id = s.id)",
  );
  const timesRun = counterOf(workdirs.flatMap(({ workdir }) => readFileSync(`${workdir}/ran`, "utf8").split("\n")));
  const runs = (command: string) => timesRun(command.split(" ")[1] ?? "");
  promise(
    "no started command runs twice",
    calls.filter((command) => runs(command) > 1),
  );
  promise(
    "a command either ran and succeeded, or is on record as interrupted",
    calls.filter(
      (command) =>
        endings.get(command) !== "interrupted" && !(endings.get(command) === "succeeded" && runs(command) === 1),
    ),
  );

  const notes = counterOf((await deployment.query("SELECT message FROM notifications")).map(({ message }) => message));
  const outcomes = await dataOf("action.finished");
  const commandOf = ({ momentId }: { momentId: string }) => started.get(momentId.replace(/:tool_\w+$/, ""));
  const timesRecorded = counterOf(outcomes.map(commandOf));
  promise(
    "every due action has one recorded outcome",
    calls.filter((command) => timesRecorded(command) !== actionsOnCall),
  );
  // While its table fails, a notification may end as a failed action instead. The rest of its chain must still land.
  const failedNotes = outcomes.filter(({ actionId, failure }) => failure && actionId.endsWith("/tell#1"));
  const timesFailed = counterOf(failedNotes.map(commandOf));
  const landed: Record<string, typeof notes> = { inbox: (command) => notes(command) + timesFailed(command) };
  for (const name of ["start.log", "end.log", "after-post.log"]) {
    const lines = [];
    for (const { session_id } of await deployment.query(
      "SELECT session_id FROM workspace_files WHERE path = $1",
      name,
    )) {
      const file = await deployment.api("GET", `/api/v1/sessions/${session_id}/files/${name}`);
      lines.push(...(await file.text()).split("\n"));
    }
    landed[name] = counterOf(lines);
  }
  const inPostgres = (isWrong: (times: number) => boolean) =>
    Object.entries(landed).flatMap(([place, times]) =>
      calls.filter((command) => isWrong(times(command))).map((command) => `${place}: ${command}`),
    );
  promise(
    "no effect in Postgres is lost",
    inPostgres((times) => times === 0),
  );
  promise(
    "no effect in Postgres is doubled",
    inPostgres((times) => times > 1),
  );
  promise(
    "no outside effect is lost",
    calls.filter((command) => !world.deliveries.has(command)),
  );
  const keys = [...world.deliveries].map(([body, sent]) => ({ body, sent, key: sent[0] ?? "" }));
  const timesUsed = counterOf(keys.map(({ key }) => key));
  promise(
    "an outside effect keeps one key, which is its own",
    keys.filter(({ sent, key }) => new Set(sent).size > 1 || timesUsed(key) > 1).map(({ body }) => body),
  );

  const pipelines = await deployment.query("SELECT name, ending, error FROM runs WHERE pipeline_id IS NULL");
  const isRight = ({ name, ending, error }: (typeof pipelines)[0]) =>
    notes(name) === 1 &&
    timesQueued(name) === 1 &&
    (world.deliveries.has(name) ? ending !== null : /Overloaded|model/i.test(error));
  promise(
    "each step of a run has its effect, and those in Postgres once",
    pipelines.filter((run) => !isRight(run)).map((run) => JSON.stringify(run)),
  );

  const loops = traffic.loops.sent;
  const items = loops.flatMap((loop) => loop.items);
  const timesStarted = counterOf((await dataOf("run.created")).map(({ inputs }) => inputs?.mark));
  const timesAsked = counterOf((await dataOf("approval.requested")).map(({ reason }) => reason));
  const marks = loops.map(({ mark }) => mark);
  promise(
    "an acknowledged webhook starts one run",
    marks.filter((mark) => timesStarted(mark) !== 1),
  );
  promise(
    "each item of a loop has its effects, and those in Postgres once",
    items.filter((item) => notes(item) !== 1 || !world.deliveries.has(item)),
  );
  promise(
    "a hook starts its pipeline once each time that it fires",
    items.filter((item) => timesStarted(item) !== 1 || notes(`${item} echoed`) !== 1),
  );
  promise(
    "an approval is asked once, and its run then goes on",
    marks.filter((mark) => timesAsked(mark) !== 1 || notes(`${mark} approved`) !== 1),
  );

  const { due, leaks, timeouts } = traffic.outside;
  const delivered = [...new Set(world.destination.bodies)];
  promise("an outside agent's answer doesn't wait for a pipe", timeouts);
  promise("an outside agent never gets a result unredacted", leaks);
  promise(
    "an outside session's pipes all arrive, in order",
    due.filter((body, index) => delivered[index] !== body),
  );

  const { entries, firstBad } = await traffic.insist("GET", "/audit/verify");
  promise("the audit chain verifies", firstBad ? [firstBad.message] : []);
  const listed = await deployment.query(
    "SELECT stream_id || '/' || seq || ' ' || encode(hash, 'hex') AS line FROM events WHERE entry IS NOT NULL",
  );
  const stored = new Set<string>(listed.map(({ line }) => line));
  promise(
    "the audit stream delivers every entry",
    [...stored].filter((line) => !world.auditLines.has(line)),
  );
  promise(
    "the database matches every chain head that was sent",
    [...world.auditLines].filter((line) => !stored.has(line)),
  );
  promise(
    "no process ends unless it is killed",
    [deployment.web, ...deployment.workers].flatMap(({ crashes }) => crashes),
  );

  const stats = {
    turns: turns.length,
    "turns failed by the model": turns.filter(modelGaveOut).length,
    "pipeline runs": pipelines.length,
    "loop items": items.length,
    "approvals answered": loops.length,
    calls: calls.length,
    "calls interrupted": results.filter(({ ending }) => ending === "interrupted").length,
    "hook actions due": calls.length * actionsOnCall,
    "notifications on record as failed": failedNotes.length,
    "outside calls": due.length,
    "webhooks sent again": keys.filter(({ sent }) => sent.length > 1).length,
    "audit entries": entries as number,
  };
  return { broken, stats };
}
