import { recordedSteps, refusalByGate } from "@/lib/core/decision/hook-steps";
import { momentId } from "@/lib/core/events/moments";
import { stepsWithIds } from "@/lib/core/events/planned-action";
import { failsWithChild } from "@/lib/core/events/run-tree";
import type { StreamState } from "@/lib/core/events/stream-state";
import type { Caller, EventData, NewEvent } from "@/lib/core/events/types";
import { describeStep, refusalLabels, subjectOf } from "@/lib/core/events/words";
import { followsEvent } from "@/lib/core/ids";
import { counted } from "@/lib/core/text";
import type { Entry } from "./entry";

/** An entry, and the values whose words a search finds it by. */
export type IndexedEntry = Entry & { searched?: unknown[] };

const decisions = { approve: "approved", deny: "denied", expired: "expired", withdrawn: "cancelled" } as const;
const signInMethods = { password: "with a password", link: "with a one-time link", sso: "through single sign-on" };

/** The audit entry for an event, if it has one. `state` is the stream's state just before the event. */
export function auditEntryOf(event: NewEvent, state: StreamState): IndexedEntry | undefined {
  const listing = describe(event, state);
  const source = { client: state.client.kind, imported: state.client.isImported || undefined };
  return listing && { ...state.provenance, ...source, ...machineBehind(event, state), ...listing };
}

function machineBehind({ data }: NewEvent, { client, ending }: StreamState): Partial<Entry> | undefined {
  const ids: Partial<Record<"actionId" | "momentId" | "callId" | "requestId", string>> = {
    requestId: undefined,
    ...data,
  };
  const id = ids.actionId ?? ids.momentId ?? ids.callId ?? ids.requestId;
  const local =
    id === undefined
      ? undefined
      : (client.localDecisionBehind(id) ?? (followsEvent(id, "session_end") ? ending?.local : undefined));
  return local && { machine: local.machine, decidedAt: local.decidedAt, late: local.late || undefined };
}

function describe({ type, data }: NewEvent, state: StreamState): IndexedEntry | undefined {
  const { ledger, provenance, turn } = state;
  switch (type) {
    // An outside agent may never say how its call ended, so the call is listed from the start.
    case "call.started": {
      const { callId, tool, params } = data;
      if (state.client.kind === "mcp" || state.client.requests.get(callId)?.type !== "call") return undefined;
      return { kind: "call", outcome: "admitted", tool, callId, text: subjectOf(params), searched: [params] };
    }
    // A hook's own call is listed once, as the outcome of its action.
    case "call.finished": {
      if (data.by.type === "hook") return undefined;
      const { tool, ending: outcome, result, ms } = data;
      const params = ledger.call(data.callId).started?.params;
      const words = { text: subjectOf(params), error: result.error ?? undefined, searched: [params, result.data] };
      // A result with other arguments leaves the `admitted` entry listed, or an agent could hide what it asked to run.
      const admitted = state.client.running.get(data.callId);
      const callId = admitted && !admitted.isChanged ? data.callId : undefined;
      return { kind: "call", outcome, tool, callId, step: stepOf(data.by), ms, ...words };
    }
    case "call.refused": {
      if (data.by.type === "hook") return undefined;
      const { tool, params, refuser, source, reason } = data;
      const words = { text: subjectOf(params), error: reason, searched: [params, source, refusalLabels[refuser]] };
      const hooks = refuser === "hook" && source ? [source] : undefined;
      const outcome = refuser === "cancelled" ? "cancelled" : "refused";
      return { kind: "call", outcome, tool, step: stepOf(data.by), hooks, ...words };
    }
    case "action.finished":
      return describeAction(data, state);
    case "delivery.ended": {
      const { hookId, provider, title, error, isRetry } = data;
      const words = { text: `${error ? "not sent" : "sent"} to ${provider}: ${title}`, error };
      const outcome = error ? "failed" : "succeeded";
      return { kind: isRetry ? "retry" : "hook", outcome, hooks: [hookId], ...words, followsOn: true };
    }
    case "hooks.planned": {
      if (!data.watched) return undefined;
      const steps = data.watched.flatMap((hook) => stepsWithIds(data.momentId, hook).map(({ step }) => step));
      const text = `would have: ${steps.map(describeStep).join(", ")}`;
      const hooks = data.watched.map(({ hookId }) => hookId);
      return { kind: "hook", outcome: "watched", hooks, text, searched: steps };
    }
    case "rules.fired": {
      const outcome = data.rules.some(({ action }) => action === "block") ? "refused" : "warned";
      const text = data.rules.map(({ ruleId, message }) => `${ruleId}: ${message}`).join(" ");
      return { kind: "rule", outcome, text };
    }
    case "approval.requested":
      return {
        kind: "approval",
        outcome: "asked",
        tool: data.tool,
        text: subjectOf(data.params),
        searched: [data.params],
      };
    case "approval.decided": {
      const approval = state.client.approvalsForRetry.get(data.approvalId) ?? ledger.call(data.callId).approval;
      const { tool, params } = approval?.request ?? {};
      const { decision, reason, userId = provenance.userId } = data;
      const words = { text: subjectOf(params), error: reason, searched: [params] };
      return { kind: "approval", outcome: decisions[decision], userId, tool, ...words };
    }
    case "retry.requested":
      return {
        kind: "retry",
        outcome: "asked",
        userId: data.userId,
        hooks: [data.hookId],
        text: "asked to run it again",
      };
    case "turn.ended": {
      if (data.error?.code === "message_refused") return refusedMessage(data.turnId, data.error.message, state);
      const outcome = data.status === "completed" ? "succeeded" : data.status;
      const words = { text: data.reply, error: data.error?.message };
      const repeatsFailure = data.error?.code === "hook" || undefined;
      return { kind: "turn", outcome, ...words, ms: turn?.activeMs, tokens: turn?.tokens, repeatsFailure };
    }
    case "client.answered": {
      if (data.refusal !== undefined) return refusedMessage(data.requestId, data.refusal, state);
      const request = state.client.requests.get(data.requestId);
      if (!data.endsTurn || request?.type !== "stop") return undefined;
      return { kind: "turn", outcome: "succeeded", text: request.text };
    }
    case "step.finished": {
      if (isListedAsCall(data, state)) return undefined;
      const step = state.run?.stepAt(data.stepId);
      const text = step?.items ? `${data.stepId}, ${counted(step.items.length, "item")}` : data.stepId;
      const repeatsFailure = (step && failsWithChild(step)) || undefined;
      return { kind: "step", outcome: data.status, text, error: data.error, searched: [data.output], repeatsFailure };
    }
    case "step.skipped": {
      const text = `${data.stepId}, since this was false: ${state.run?.stepAt(data.stepId)?.written.if}`;
      return { kind: "step", outcome: "skipped", text };
    }
    case "run.ended": {
      const { name: text, askerId } = state.run?.created ?? {};
      // The call that waits for a run fails with it, and a hook that raised has an entry of its own.
      const hasRaised = [...ledger.actions.values()].some(({ failure }) => failure?.onError === "raise");
      const repeatsFailure = (data.status === "failed" && (askerId !== undefined || hasRaised)) || undefined;
      return { kind: "run", outcome: data.status, text, error: data.error ?? undefined, repeatsFailure };
    }
    case "change.made": {
      const { userId, appId, appVersion, deed, subject, id, name = id } = data;
      const noun = subject === "knowledge" ? "knowledge file" : subject;
      const change = subject === "user" ? `${name} was ${deed}` : `${deed} the ${noun} ${name}`;
      const text = data.note ? `${change}: ${data.note}` : change;
      return { kind: "change", outcome: "succeeded", userId, appId, appVersion, text, searched: [id] };
    }
    case "user.signed_in":
      return { kind: "sign_in", outcome: "succeeded", userId: data.userId, text: signInMethods[data.method] };
    case "user.sign_in_refused": {
      const { userId, method, reason } = data;
      return { kind: "sign_in", outcome: "refused", userId, text: signInMethods[method], error: reason };
    }
    case "session.deleted":
      return { kind: "change", outcome: "succeeded", text: "deleted this chat, whose entries are kept" };
    case "stream.erased": {
      const { userId, appId, streamId, cause, entries } = data;
      const text = `${cause === "deleted" ? "deleted" : "retention erased"} ${streamId} and its ${entries} events`;
      return { kind: "change", outcome: "succeeded", userId, appId, text };
    }
    default:
      return undefined;
  }
}

/** The entry doesn't quote the message, which may have been refused for what it holds. */
function refusedMessage(subjectId: string, error: string, { ledger }: StreamState): IndexedEntry {
  const hookId = refusalByGate(recordedSteps(ledger, momentId(subjectId, "turn_start")))?.source;
  return { kind: "turn", outcome: "refused", hooks: hookId ? [hookId] : undefined, text: "message refused", error };
}

function stepOf(caller: Caller): string | undefined {
  return caller.type === "step" ? caller.stepId : undefined;
}

/** Whether the entry of a step's call already says how the step ended. A hook can fail a step whose call succeeded. */
function isListedAsCall({ stepId, status }: EventData["step.finished"], { ledger, run }: StreamState): boolean {
  const { finished, refused } = ledger.call(run?.stepAt(stepId)?.state.callId ?? "");
  return finished ? (finished.ending === "succeeded") === (status === "succeeded") : refused !== undefined;
}

function describeAction(data: EventData["action.finished"], { ledger, retries }: StreamState): IndexedEntry {
  const { actionId, momentId, hookId, ms, failure, note } = data;
  const { started, refused, finished } = ledger.call(actionId);
  const call = refused ?? started;
  const hook = ledger.plans.get(momentId)?.fired.find((fired) => fired.hookId === hookId);
  const steps = hook ? stepsWithIds(momentId, hook) : [];
  const index = steps.findIndex(({ id }) => id === actionId);
  const step = steps[index]?.step;
  return {
    kind: retries.has(actionId) ? "retry" : "hook",
    outcome: failure ? "failed" : data.deliveryId ? "queued" : "succeeded",
    tool: call?.tool,
    hooks: [hookId],
    text: call ? subjectOf(call.params) : step && describeStep(step),
    error: failure?.message,
    ms,
    followsOn: index > 0 || undefined,
    searched: [call?.params ?? step, note, finished?.result.data],
  };
}
