import { draftApp } from "@/lib/core/drafting/draft-app";
import type { Json, JsonObject } from "@/lib/core/json";
import { plan } from "@/lib/core/rules/plan";
import { redactSecrets } from "@/lib/core/secrets/find-secrets";
import { applyEdits, type Edit } from "@/lib/core/spec/edit/apply-edits";
import { keepId } from "@/lib/core/spec/graph/gesture-result";
import { type PlacedHook, placedHooks } from "@/lib/core/spec/graph/placed-hooks";
import { hookReferencesIn } from "@/lib/core/spec/hooks/test-references";
import { quoted } from "@/lib/core/spec/reader/nearest";
import { counted } from "@/lib/core/text";
import { type NearMiss, nearerOf, nearMissOf } from "./near-miss";
import { evidenceOf, type ScannedCall, testOfCall } from "./scanned-call";
import type { Finding, ScannedApp } from "./suggestion";

interface Idle {
  placed: PlacedHook;
  /** How many calls it has been tried on. */
  calls: number;
  miss: NearMiss & { call?: ScannedCall };
}

const fewestCalls = 10;
const leastCloseness = 0.5;
/** How often a hook may be tried on a call in one scan. The latest calls come first. */
const mostTries = 20_000;

/** Finds the app's own hooks on calls that have never fired and that no test covers, each with the call that came nearest. */
export class IdleHooks {
  private readonly idle = new Map<string, Idle>();
  private tries = 0;

  constructor({ app }: ScannedApp) {
    const tested = new Set(hookReferencesIn(app.dev.tests as Json).map(({ id }) => id));
    for (const placed of placedHooks(app)) {
      const { id, enabled, on } = placed.hook;
      const isOnCalls = on === "tool_start" || on === "tool_end";
      if (enabled && isOnCalls && !tested.has(id)) this.idle.set(id, { placed, calls: 0, miss: { closeness: 0 } });
    }
  }

  /** Drops a hook from the candidates, since the log shows that it fired or, in watch mode, would have. */
  noteFired(hookId: string): void {
    this.idle.delete(hookId);
  }

  take(call: ScannedCall): void {
    if (this.tries >= mostTries) return;
    for (const [id, idle] of this.idle) {
      const { hook, agent } = idle.placed;
      if ((agent && agent.id !== call.logged.agentId) || (hook.on === "tool_end" && !call.result)) continue;
      this.tries += 1;
      idle.calls += 1;
      const miss = nearMissOf(hook.condition, hook.on, hook.on === "tool_end" ? call : { ...call, result: undefined });
      // The condition holds with no repair, so the hook works. It was only added after this call.
      if (miss.repairs?.length === 0) this.idle.delete(id);
      else idle.miss = nearerOf(idle.miss, { call, ...miss });
    }
  }

  findings(): Finding[] {
    return [...this.idle.values()].flatMap(({ placed, calls, miss: { call, closeness, repairs } }) =>
      call && calls >= fewestCalls && closeness >= leastCloseness ? [findingOf(placed, calls, call, repairs)] : [],
    );
  }
}

function findingOf(placed: PlacedHook, total: number, call: ScannedCall, repairs: NearMiss["repairs"]): Finding {
  const { hook, agent, path } = placed;
  const [skip] = plan([hook], { event: hook.on, call }, call.state).decisions;
  const changes = repairs?.map(({ from, to }) => `${quoted(from)} to ${quoted(to)}`).join(" and ");
  const remedy = changes
    ? `Changing ${changes} would make it fire there.`
    : "If it should have fired there, change its condition. If not, the draft records that as a test.";
  const edits = (repairs ?? []).map(
    ({ path: at, to }): Edit => ({ type: "set", path: [...path, "condition", ...at], value: to }),
  );
  const { success = true, data = null, error = null } = call.result ?? {};
  const test: JsonObject = {
    on: hook.on,
    ...(agent && { agent: agent.id }),
    ...(hook.on === "tool_end" && { result: { success, data, error } }),
    ...(hook.mode === "watch" && { enforce: true }),
    expect: { [changes ? "fired" : "skipped"]: [hook.id] },
  };
  return {
    kind: "idle_hook",
    subject: [hook.id],
    title: `${changes ? "Fix" : "Check"} the hook ${quoted(hook.id)}, which has never fired`,
    evidence: {
      summary: `${quoted(hook.id)} fired on none of ${counted(total, "call")}. It skipped the one that came nearest (${redactSecrets(skip?.reason() ?? "")}). ${remedy}`,
      ...{ count: 0, total, calls: [evidenceOf(call, "nearest_miss")] },
    },
    draft: (file) =>
      draftApp({ ...file, text: applyEdits(file.text, [keepId(placed), ...edits]) }, [], ({ app }) => [
        testOfCall(
          `${hook.id} ${changes ? "fires on the call that it missed" : "leaves a similar call alone"}`,
          call,
          app,
          test,
        ),
      ]),
  };
}
