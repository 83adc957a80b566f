import { whyMessageRefused } from "@/lib/core/decision/hook-steps";
import type { HookStep, Suspended } from "@/lib/core/decision/types";
import { isModelFailure } from "@/lib/core/events/moments";
import type { Turn } from "@/lib/core/events/turn";
import { contextSettingsOf } from "@/lib/core/spec/app";
import { applyRules } from "@/lib/engine/behavior/apply-rules";
import { dispatch } from "@/lib/engine/calls/dispatch";
import { type Context, done, maxRoundsOf, type Progress, suspended } from "@/lib/engine/context/context";
import { fireForSteps, fireHooks, runPlan } from "@/lib/engine/hooks/fire";
import { openSession } from "@/lib/engine/session/open-session";
import { modelAsker } from "./ask-model";
import { compact } from "./compact";
import { endTurn } from "./end-turn";
import { isStopRefused } from "./stop-gate";
import { stopReasonOf, type TurnStop } from "./stop-reason";
import { fireSubAgentHooks } from "./sub-agents";

/** Takes a turn as far as it can go. Every stage skips what the log already has, so this also resumes and recovers. */
export async function runTurn(turn: Turn, context: Context): Promise<Progress> {
  const { log } = context;
  let { closing } = turn;
  if (!closing) {
    const steps = await open(turn, context);
    if ("type" in steps) return suspended;
    const message = turn.cancelled ? undefined : whyMessageRefused(steps);
    const ending: TurnStop | undefined =
      message === undefined
        ? await converse(turn, context)
        : { status: "failed", error: { code: "message_refused", message } };
    if ((await fireSubAgentHooks(context)).type === "suspended" || !ending) return suspended;
    closing = log.add({ type: "turn.closing", data: { turnId: turn.id, ...ending } });
  } else {
    // An abandoned turn may still have `hook_failed` hooks to fire.
    for (const id of log.state.ledger.plans.keys()) {
      if ((await runPlan(id, context)).type === "suspended") return suspended;
    }
  }

  const error = closing.error ?? undefined;
  if (isModelFailure(error) && (await fireHooks(turn.id, { event: "error", error }, context)).type === "suspended")
    return suspended;
  if ((await fireHooks(turn.id, { event: "turn_end", error }, context)).type === "suspended") return suspended;

  const raised = closing.status === "completed" && turn.failure && ({ status: "failed", error: turn.failure } as const);
  await endTurn(log, {
    ...closing,
    ...raised,
    reply: turn.stoppedReply ?? turn.reply?.text ?? "",
    toolCallsCount: turn.toolCalls,
  });
  return done;
}

/** Returns the steps of the `turn_start` hooks. */
async function open(turn: Turn, context: Context): Promise<HookStep[] | Suspended> {
  if (context.log.state.turns === 1 && (await openSession(turn.id, context)).type === "suspended") return suspended;
  return fireForSteps(turn.id, { event: "turn_start" }, context);
}

/** The agent loop. Returns how the turn ends, or nothing while it waits. */
async function converse(turn: Turn, context: Context): Promise<TurnStop | undefined> {
  const askModel = modelAsker(turn, context);
  for (;;) {
    if (turn.reply && turn.overflows === 0) {
      if ((await actOnReply(turn, context)).type === "suspended") return undefined;
      if (turn.reply.calls.length === 0 && !isStopRefused(context)) {
        return turn.failure ? { status: "failed", error: turn.failure } : { status: "completed", error: null };
      }
    }

    if ((await fireSubAgentHooks(context)).type === "suspended") return undefined;
    const stop = stopReasonOf(context) ?? outOfRounds(turn, context);
    if (stop) return stop;

    if (turn.overflows > 0) {
      const { keep_recent } = contextSettingsOf(context.app, context.agent);
      const smaller = { strategy: "truncate", keep_recent: Math.max(4, keep_recent >> turn.overflows) } as const;
      const outcome = await compact(`${turn.id}:${turn.rounds}:overflow-${turn.overflows}`, smaller, context);
      if (outcome.type === "suspended") return undefined;
      if (outcome.type === "unchanged") return { status: "failed", error: tooLong };
    }
    await askModel();
  }
}

async function actOnReply(turn: Turn, context: Context): Promise<Progress> {
  const calls = turn.reply?.calls ?? [];
  // Calls run in order, so all before the last that the log mentions have finished.
  const reached = calls.findLastIndex(({ id }) => context.log.state.ledger.calls.has(id));
  if (reached < 0) await applyRules({ when: "on_text" }, context);
  if (calls.length === 0) return fireHooks(`${turn.id}:${turn.rounds}`, { event: "stop" }, context);

  for (const { id, tool, arguments: params } of calls.slice(Math.max(reached, 0))) {
    const outcome = await dispatch({ id, tool, params, by: { type: "agent" } }, context);
    if (outcome.type === "suspended") return outcome;
  }
  return done;
}

function outOfRounds(turn: Turn, context: Context): TurnStop | undefined {
  const most = maxRoundsOf(context);
  if (turn.rounds < most) return undefined;
  const message = `The agent used all ${most} of its rounds without finishing. Tell it to continue, or raise runtime.max_turns.`;
  return { status: "failed", error: { code: "max_turns", message } };
}

const tooLong = {
  code: "context_overflow",
  message:
    "The last few messages alone are too long for this model. Start a new chat, or use a model with a larger window.",
} as const;
