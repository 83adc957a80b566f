import { countsOf, momentId, recentMessagesOf } from "@/lib/core/events/moments";
import type { FireCount } from "@/lib/core/events/types";
import { isDecidedLocally, type LocalPlan, reportedFor } from "@/lib/core/local/local-decision";
import { fireCountScopeOf } from "@/lib/core/rules/agent-hooks";
import { needsUser } from "@/lib/core/rules/hook-needs";
import type { Moment, MomentCall, PlanState } from "@/lib/core/rules/moment";
import { firedIn, firingOrder, isLimited, type Plan, planByHook, watchedIn } from "@/lib/core/rules/plan";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { type Context, maxRoundsOf, windowOf } from "@/lib/engine/context/context";
import { runWithPauses } from "@/lib/host/run-with-pauses";
import { settings } from "@/lib/host/settings";
import { countFires, lockFireCounts } from "@/lib/store/apps/fire-counts";
import { db } from "@/lib/store/db";
import { observeMachine } from "./observe-machine";
import { retryOnFault } from "./retry-on-fault";

/**
 * Plans an event's hooks and adds the plan to the log. `first` adds the events that must be stored in the same commit,
 * and is given the redacted call.
 */
export async function recordPlan(
  subjectId: string,
  moment: Moment,
  context: Context,
  first?: (call?: MomentCall) => void,
): Promise<void> {
  const { log, session, appVersion, agent } = context;
  const hooks = firingOrder(context.hooks, moment.event);
  await observeMachine(subjectId, moment, context);
  if (hooks.length === 0) return first?.(moment.call);

  const record = (
    decided: Plan,
    { now, counts, session: { user } }: PlanState,
    tallies?: Record<string, FireCount>,
  ) => {
    first?.(decided.redacted);
    const watched = watchedIn(decided);
    const { event, error, notification, call } = moment;
    const where = {
      momentId: momentId(subjectId, event),
      event,
      callId: call && subjectId,
      ...(notification && { notification }),
      appVersion,
      agentId: agent.id,
    };
    log.add({
      type: "hooks.planned",
      data: {
        ...where,
        now,
        counts,
        tallies,
        user,
        error,
        fired: firedIn(decided),
        ...(watched.length > 0 && { watched }),
      },
    });
  };
  const limited = hooks
    .filter(isLimited)
    .map((hook) => ({ hookId: hook.id, scope: fireCountScopeOf(hook, session.id) }));
  const limitedIn = (decided: Plan) =>
    limited.filter((key) => [...firedIn(decided), ...watchedIn(decided)].some(({ hookId }) => hookId === key.hookId));

  // Most plans fire no hook that is counted, and so need no lock.
  const user = hooks.some(needsUser) ? await emailOf(session.userId) : undefined;
  const reported = reportedFor(momentId(subjectId, moment.event), context.local?.plans);
  const state = {
    ...(await planStateOf(context, { user, callId: moment.call && subjectId })),
    ...asReported(reported, hooks),
  };
  const uncounted = await runWithPauses(planByHook(hooks, moment, state));
  if (limitedIn(uncounted).length === 0) return record(uncounted, state, reported?.tallies);

  const planAndCount = () =>
    log.atomically(async (tx) => {
      const rows = await lockFireCounts(tx, session.appId, limited);
      const own = rows.filter(({ hookId }) => !state.decided?.has(hookId));
      const tallies = {
        ...reported?.tallies,
        ...Object.fromEntries(own.map(({ hookId, fires, lastFiredAt }) => [hookId, { fires, lastFiredAt }])),
      };
      const counted = { ...state, now: reported ? state.now : Date.now(), tallies };
      const decided = await runWithPauses(planByHook(hooks, moment, counted));
      await countFires(tx, session.appId, limitedIn(decided), counted.now);
      record(decided, counted, tallies);
    });
  // A fault here also undoes the tool call whose transaction this is, so no hook is due yet.
  if (log.isInTransaction) return planAndCount();

  await retryOnFault(context, planAndCount, (message) => {
    const onError = moment.event === "tool_start" ? "block" : "log";
    const action = { type: "broken", error: `Its fires could not be counted. ${message}`, onError } as const;
    const decisions = uncounted.decisions.map((decision) =>
      decision.type === "fired" && limited.some(({ hookId }) => hookId === decision.hookId)
        ? { ...decision, action }
        : decision,
    );
    record({ ...uncounted, decisions }, state);
  });
}

/** The parts of a plan's state that the agent's machine had, where it has planned the same event. */
function asReported(plan: LocalPlan | undefined, hooks: Hook[]): Partial<PlanState> {
  if (!plan) return {};
  const decided = new Map(hooks.filter(isDecidedLocally).map(({ id }) => [id, plan.fired.includes(id)]));
  return { now: Math.min(plan.now, Date.now()), counts: plan.counts, decided };
}

export function sessionLink(id: string): PlanState["session"] {
  return { id, url: `${settings().publicUrl}/sessions/${id}` };
}

async function emailOf(userId: string): Promise<string | undefined> {
  return (await db().user.findUnique({ where: { id: userId }, select: { email: true } }))?.email;
}

async function planStateOf(context: Context, { user, callId }: { user?: string; callId?: string }): Promise<PlanState> {
  const state = context.chat ?? context.log.state;
  const counts = countsOf(state, { window: await windowOf(context), maxTurns: maxRoundsOf(context) });
  const recentMessages = recentMessagesOf(state);
  return {
    now: Date.now(),
    counts,
    tallies: {},
    recentMessages,
    turnCalls: state.turnCalls,
    prompt: state.view.prompt,
    session: { ...sessionLink(context.session.id), user, agent: context.log.state.agentName(context.agent.id) },
    facts: context.log.state.factsOf(callId),
    tools: context.tools,
  };
}
