import { stringify } from "yaml";
import { newId } from "@/lib/core/ids";
import { readBuiltInPacks } from "@/lib/host/built-in-packs";
import { type Bench, call, median } from "./bench";

const warmUp = 100;

/** Everyday commands that no pack stops, so that every hook is asked. Each is new, so that no answer is remembered. */
const commands = [
  (n: number) => `git log -n ${n} | grep fix`,
  (n: number) => `cd packages/web && npm test -- --shard=${n} 2>&1 | tail -20`,
  (n: number) => `git add src/page-${n}.ts && git commit -m "Fix page ${n}" && git push origin fix-${n}`,
  (n: number) => `rm build/chunk-${n}.js; cat src/index.ts > /tmp/copy-${n}.ts`,
];

async function saveApp(bench: Bench, packs: unknown[]): Promise<string> {
  const appId = newId("bench");
  await call(bench, "PUT", `/apps/${appId}`, stringify({ app: { app_id: appId, name: "Guard" }, runtime: { packs } }));
  return appId;
}

/** The same calls from an outside agent, by turns to an app with no hooks and to one with every built-in pack. */
export async function builtInPacks(bench: Bench, calls = 600) {
  const names = (await readBuiltInPacks()).map(({ name }) => name);
  const [bare, guarded] = [await saveApp(bench, []), await saveApp(bench, names)];
  const use = (command: string, id: number) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: `t${id}` });
  const send = (appId: string, event: object) =>
    call(bench, "POST", `/apps/${appId}/claude-code`, { session_id: "one", cwd: "/home/dev/project", ...event });
  async function time(appId: string, command: string, id: number): Promise<number> {
    const began = performance.now();
    const answer = await send(appId, { hook_event_name: "PreToolUse", ...use(command, id) });
    const ms = performance.now() - began;
    if (answer.hookSpecificOutput?.permissionDecision) throw new Error(`${command} got ${JSON.stringify(answer)}`);
    await send(appId, { hook_event_name: "PostToolUse", ...use(command, id), tool_response: { stdout: "ok" } });
    return ms;
  }

  const [without, withPacks] = [[], []] as [number[], number[]];
  for (let index = 0; index < warmUp + calls; index++) {
    const command = commands[index % commands.length]?.(index) ?? "";
    without.push(await time(bare, command, index));
    withPacks.push(await time(guarded, command, index));
  }
  const refused = await send(guarded, { hook_event_name: "PreToolUse", ...use("git reset --hard", -1) });
  if (refused.hookSpecificOutput?.permissionDecision !== "deny") throw new Error("The packs guard nothing.");

  const [before, after] = [median(without.slice(warmUp)), median(withPacks.slice(warmUp))];
  return {
    "A call with no hooks, median ms": before,
    [`A call with ${names.length} built-in packs, median ms`]: after,
    "The packs add, ms": after - before,
    "With ÷ without": after / before,
  };
}

/** A pack of 20 hooks. Each of its followers sets a parameter to a value of its own, so that none can share a reading. */
export async function packSave(bench: Bench, followers = 200) {
  const save = (round: number) => {
    const hooks = Array.from({ length: 20 }, (_, index) => ({
      id: `guard-${index}`,
      on: "tool_start",
      condition: { type: "command_matches", match: `deploy-${index} {{params.target}}` },
      action: { type: "gate", reason: `Not here, as of round ${round}.` },
    }));
    return call(
      bench,
      "PUT",
      "/packs/rules",
      stringify({ pack: { name: "rules", params: { target: "live" } }, hooks }),
    );
  };
  await save(0);
  for (let index = 0; index < followers; index++)
    await saveApp(bench, [{ use: "rules", with: { target: `t${index}` } }]);

  const samples = [];
  for (let round = 1; round <= 3; round++) {
    const began = performance.now();
    const { apps } = await save(round);
    samples.push(performance.now() - began);
    if (apps.length !== followers) throw new Error(`It reached ${apps.length} apps.`);
  }
  return { [`Saving a pack that ${followers} apps follow, median s`]: median(samples) / 1000 };
}
