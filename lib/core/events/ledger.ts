import type { MachineFacts } from "@/lib/core/meaning/meaning";
import type { EventData, NewEvent } from "./types";

/** How far one call has come. */
export interface CallProgress {
  /** The latest request. A call that needs several groups of approvers asks one after the other. */
  approval?: { request: EventData["approval.requested"]; answer?: EventData["approval.decided"] };
  timesApproved?: number;
  started?: EventData["call.started"];
  suspended?: EventData["call.suspended"];
  finished?: EventData["call.finished"];
  refused?: EventData["call.refused"];
  /** Set where the call has machine facts of its own. */
  facts?: MachineFacts;
}

/**
 * A record of the calls, plans and actions that the current turn, run or requests have already carried out. Every stage
 * of the engine checks it before acting and skips what is there, which is how work resumes after a wait or a crash.
 */
export class Ledger {
  readonly calls = new Map<string, CallProgress>();
  readonly plans = new Map<string, EventData["hooks.planned"]>();
  readonly actions = new Map<string, EventData["action.finished"]>();
  readonly checks = new Map<string, EventData["rules.fired"]>();
  readonly compactions = new Set<string>();
  /** The ids of calls that wait for a person. */
  readonly awaitingApproval = new Set<string>();

  call(id: string): CallProgress {
    return this.calls.get(id) ?? {};
  }

  apply({ type, data }: NewEvent): void {
    switch (type) {
      case "approval.requested":
        if (!data.forRetry) this.awaitingApproval.add(data.callId);
        this.note(data.callId, { approval: { request: data } });
        break;
      case "approval.decided": {
        this.awaitingApproval.delete(data.callId);
        const { approval, timesApproved = 0 } = this.call(data.callId);
        this.note(data.callId, {
          approval: approval && { ...approval, answer: data },
          timesApproved: timesApproved + (data.decision === "approve" ? 1 : 0),
        });
        break;
      }
      case "call.started":
        this.note(data.callId, { started: data });
        break;
      case "call.suspended":
        this.awaitingApproval[data.forPerson ? "add" : "delete"](data.callId);
        this.note(data.callId, { suspended: data });
        break;
      case "call.finished":
        this.awaitingApproval.delete(data.callId);
        this.note(data.callId, { finished: data });
        break;
      case "call.refused":
        this.note(data.callId, { refused: data });
        break;
      case "hooks.planned":
        this.plans.set(data.momentId, data);
        break;
      case "action.finished":
        this.actions.set(data.actionId, data);
        break;
      case "rules.fired":
        this.checks.set(data.checkId, data);
        break;
      case "context.compacted":
        this.compactions.add(data.id);
        break;
    }
  }

  /** Removes every call, plan, action and check for whose id `isNeeded` returns false. */
  keepOnly(isNeeded: (id: string) => boolean): void {
    for (const entries of [this.calls, this.plans, this.actions, this.checks, this.awaitingApproval]) {
      for (const id of entries.keys()) if (!isNeeded(id)) entries.delete(id);
    }
  }

  note(callId: string, progress: CallProgress): void {
    this.calls.set(callId, { ...this.call(callId), ...progress });
  }
}
