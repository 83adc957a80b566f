import { stringify } from "yaml";
import { newId } from "@/lib/core/ids";
import { baselineCommit, startBaseline } from "./baseline";
import { type Bench, call, median, percentile } from "./bench";

const warmUp = 100;

/** None can be skipped by its event, and each reads the command: as words, or with a pattern. */
const hooks = Array.from({ length: 50 }, (_, index) => ({
  id: `guard-${index}`,
  on: "tool_start",
  condition:
    index % 2
      ? { type: "param_matches", param: "command", pattern: `secret-${index}\\b` }
      : { type: "command_matches", match: `deploy-${index} --force` },
  action: { type: "gate", reason: "Not here." },
}));

async function saveApp(bench: Bench): Promise<string> {
  const appId = newId("bench");
  await call(bench, "PUT", `/apps/${appId}`, stringify({ app: { app_id: appId, name: "Guard" }, runtime: { hooks } }));
  return appId;
}

/** Returns the function that makes a session's next call over HTTP. One in ten is denied, and the rest report a result. */
function openSession(bench: Bench, appId: string) {
  const session_id = newId("session");
  const send = (event: object) => call(bench, "POST", `/apps/${appId}/claude-code`, { session_id, ...event });
  let index = 0;
  return async () => {
    const isDenied = ++index % 10 === 0;
    const command = isDenied ? "cd app && deploy-48 --force" : `git log -n ${index} | grep ${session_id}`;
    const use = { tool_name: "Bash", tool_input: { command }, tool_use_id: `toolu_${index}` };
    const began = performance.now();
    const answer = await send({ hook_event_name: "PreToolUse", ...use });
    const decisionMs = performance.now() - began;
    if ((answer.hookSpecificOutput?.permissionDecision === "deny") !== isDenied)
      throw new Error(`${command} was answered with ${JSON.stringify(answer)}`);
    if (!isDenied) await send({ hook_event_name: "PostToolUse", ...use, tool_response: { stdout: "a1b2c3 fix" } });
    return { decisionMs, events: isDenied ? 1 : 2 };
  };
}

/** One long session. An answer is sent only once its record is committed. */
export async function claudeCode(bench: Bench, calls = 1000) {
  const nextCall = openSession(bench, await saveApp(bench));
  const samples = [];
  for (let index = -warmUp; index < calls; index++) {
    const { decisionMs } = await nextCall();
    if (index >= 0) samples.push(decisionMs);
  }
  return {
    "PreToolUse with 50 hooks, median ms": median(samples),
    "PreToolUse with 50 hooks, 95th percentile ms": percentile(samples, 0.95),
  };
}

/** Sessions that each send an event as soon as the last is answered, by turns to this code and to an earlier commit. */
export async function outsideSessions(bench: Bench, { sessions = 20, turns = 5, callsPerTurn = 50 } = {}) {
  /** Returns the function that takes one turn, and gives its events a second. */
  async function load(subject: Bench) {
    const appId = await saveApp(subject);
    const opened = Array.from({ length: sessions }, () => openSession(subject, appId));
    return async () => {
      const began = performance.now();
      let total = 0;
      await Promise.all(
        opened.map(async (nextCall) => {
          for (let index = 0; index < callsPerTurn; index++) {
            const { events } = await nextCall();
            total += events;
          }
        }),
      );
      return total / ((performance.now() - began) / 1000);
    };
  }

  const server = await startBaseline();
  try {
    const [takeTurnNow, takeTurnBefore] = [await load(bench), await load({ ...bench, server })];
    const samples = [];
    for (let turn = 0; turn <= turns; turn++)
      samples.push({ now: await takeTurnNow(), before: await takeTurnBefore() });
    // The first turn warms both up.
    const measured = samples.slice(1);
    const [now, before] = [median(measured.map(({ now }) => now)), median(measured.map(({ before }) => before))];
    return {
      [`Events a second from ${sessions} sessions, median`]: now,
      [`The same at ${baselineCommit}`]: before,
      [`Now ÷ ${baselineCommit}`]: now / before,
    };
  } finally {
    await server.stop();
  }
}
