import { channelSettingsOf, providerOf } from "@/lib/core/catalog/channel-providers";
import { receive } from "@/lib/core/catalog/channels";
import { fitParams } from "@/lib/core/catalog/params";
import { findTool } from "@/lib/core/catalog/toolbox";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { type AcceptedEvent, receiveCallId } from "@/lib/core/events/accepted-event";
import { recordedCall } from "@/lib/core/events/moments";
import type { Json, JsonObject } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { type ActivationValues, rendererFor, routedAgent } from "@/lib/core/rules/activation";
import type { Activation } from "@/lib/core/spec/channel";
import type { CallOutcome } from "@/lib/engine/calls/call";
import { type Context, done, type Progress, type SessionFacts, suspended } from "@/lib/engine/context/context";
import { createContext } from "@/lib/engine/context/create-context";
import { setUpModules } from "@/lib/engine/session/open-session";
import { loadApp } from "@/lib/store/apps/app-versions";
import { endIncomingEvent, startIncomingEvent } from "@/lib/store/channels/incoming-events";
import { checkMessage } from "@/lib/store/chats/sessions";
import { db } from "@/lib/store/db";
import { addNotification } from "@/lib/store/inbox/notifications";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { wake } from "@/lib/store/log/streams";

const askToReply = "The sender sees only what you pass to channels.reply, so call it with your answer.";

/**
 * An event that waits under `max_concurrent` is woken when another event ends. It also checks again after this long, in
 * case the other event's chat was erased and no wake-up comes.
 */
const recheckMs = 30_000;

/** Turns each event that has arrived into a queued message, or records why it gets none. It runs between turns. */
export async function activateAcceptedEvents(
  log: StreamLog,
  session: SessionFacts,
  workerSignal: AbortSignal,
): Promise<Progress> {
  for (const accepted of log.state.acceptedEvents.values()) {
    if (!accepted.cancelled && !(await startIncomingEvent(db(), accepted.turnId))) {
      if (log.state.queue.length > 0) return done;
      await wake(db(), log.id, { at: new Date(Date.now() + recheckMs), key: `${log.id}:max_concurrent` });
      return suspended;
    }
    const loaded = await loadApp(session.appId, accepted.appVersion);
    const origin = { streamId: log.id, depth: 0, byPerson: false, replyTo: accepted.replyTo };
    const context = await createContext({ ...loaded, log, session, origin, signal: workerSignal, workerSignal });
    if ((await activate(accepted, context)).type === "suspended") return suspended;
  }
  return done;
}

/** Records that an event gets no turn. */
export function dropAcceptedEvent(log: StreamLog, turnId: string, reason: string): Promise<void> {
  return log.atomically(async (tx) => {
    await endIncomingEvent(tx, turnId, "dropped");
    log.add({ type: "event.dropped", data: { turnId, reason } });
  });
}

async function activate(accepted: AcceptedEvent, context: Context): Promise<Progress> {
  try {
    return await receiveAndQueue(accepted, context);
  } catch (error) {
    if (!isSluiceError(error)) throw error;
    const { log, session } = context;
    await log.atomically(async (tx) => {
      const title = `An event from ${accepted.event.provider} started no turn`;
      await addNotification(tx, {
        userId: session.userId,
        sessionId: session.id,
        title,
        message: error.message,
        level: "error",
      });
      await dropAcceptedEvent(log, accepted.turnId, error.message);
    });
    return done;
  }
}

async function receiveAndQueue({ turnId, event, replyTo }: AcceptedEvent, context: Context): Promise<Progress> {
  const { app, log, session, tools } = context;
  const { activation } = providerOf(app, event.provider);
  if (log.state.turns === 0 && (await setUpModules(context)).type === "suspended") return suspended;

  const id = receiveCallId(turnId);
  const by = { type: "channel", provider: event.provider } as const;
  const received = await context.dispatch({ id, tool: receive.id, params: event, by });
  if (received.type === "suspended") return suspended;
  if (received.type === "refused") {
    await dropAcceptedEvent(log, turnId, received.reason);
    return done;
  }
  const hooks = await context.fireHooks(id, { event: "activation", call: recordedCall(log.state, id, tools) });
  if (hooks.type === "suspended") return suspended;

  // The event is read from the call's result, so that the model gets only what hooks have rewritten or redacted.
  const facts = await prepare(activation, turnId, { event: dataOf(received, receive.id) }, context);
  if (!facts) return suspended;
  const render = rendererFor(facts);
  const text = await context.secrets.fillLate(render.text(activation.message, []), render.late, { shown: true });
  checkMessage(text);

  const { default_agent, max_turns: maxTurns, timeout } = channelSettingsOf(app);
  const notes = [render.text(activation.context ?? "", []), activation.reply === "explicit" && askToReply];
  const activated = {
    ...{ replyTo, maxTurns, timeout, autoReply: activation.reply === "auto" },
    agentId: routedAgent(activation, facts) ?? default_agent,
    instructions: notes.filter(Boolean).join("\n\n") || undefined,
  };
  log.add({ type: "message.queued", data: { turnId, text, userId: session.userId, activated } });
  return done;
}

/**
 * Runs the `prepare` steps. Returns the template values with each step's result added, or nothing while a step waits.
 */
async function prepare(activation: Activation, turnId: string, given: ActivationValues, context: Context) {
  let facts = given;
  for (const [index, { action, params, as }] of activation.prepare.entries()) {
    const render = rendererFor(facts);
    const outcome = await context.dispatch({
      id: `${turnId}:prepare:${index + 1}`,
      tool: action,
      params: fitParams(findTool(context.tools, action), render.value(params, []) as JsonObject),
      late: render.late,
      by: { type: "setup" },
      timeout: limits.actionSeconds,
    });
    if (outcome.type === "suspended") return undefined;
    const data = dataOf(outcome, action);
    if (as) facts = { ...facts, [as]: data };
  }
  return facts;
}

function dataOf(outcome: Exclude<CallOutcome, { type: "suspended" }>, tool: string): Json {
  if (outcome.type === "finished" && outcome.result.success) return outcome.result.data;
  throw new SluiceError(
    "failed",
    `${tool} failed: ${outcome.type === "refused" ? outcome.reason : outcome.result.error}`,
  );
}
