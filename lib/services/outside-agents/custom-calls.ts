import { z } from "zod";
import { customAgent } from "@/lib/core/agents/agents";
import { definedFields, readSession } from "@/lib/core/agents/event-fields";
import { type Answer, isRewritten, replyTo } from "@/lib/core/agents/reply";
import { outcomeOf, type RequestBody, requestOf } from "@/lib/core/agents/request";
import { SluiceError } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { anyValue, valueMap } from "@/lib/core/spec/field";
import { followRequest } from "@/lib/engine/outside-agents/answer";
import { settings } from "@/lib/host/settings";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireVersion } from "@/lib/store/apps/app-versions";
import { findForwarded, forwardOnce } from "@/lib/store/log/forwarded-once";
import { type ClientSession, clientKeyOf, findClientSession, openClientSession } from "./client-sessions";

const name = z.string().min(1).max(500);
const ids = z.object({ sessionId: name, callId: name });

export const customCall = ids.extend({
  tool: name,
  params: valueMap.default({}),
  cwd: z.string().optional(),
  sluice: valueMap.optional(),
});

export const customResult = ids
  .extend({ result: anyValue.optional(), error: z.string().nullish() })
  .refine(({ result, error }) => result !== undefined || typeof error === "string", "Give a `result` or an `error`.");

interface CallDecision {
  decision: "run" | "refuse" | "wait";
  params: JsonObject;
  reason: string | null;
  notes: string[];
}

/** Decides a call of an agent's own tool. Asking again about the same call gives its present decision. */
export async function decideCustomCall(
  actor: Actor,
  appId: string,
  { sessionId, callId, tool, params, cwd, sluice }: z.output<typeof customCall>,
): Promise<CallDecision> {
  const place = { appId, client: customAgent.id, key: clientKeyOf(actor, appId, customAgent.id, sessionId) };
  const found =
    (await findClientSession(actor, place)) ?? (await openClientSession(actor, { ...place, name: sessionId }));
  const session = readSession(definedFields({ sessionId, cwd, sluice }), "sessionId");
  const event = { ...session, type: "call", tool, args: params, callId } as const;
  const { answer, isFinal, approval } = await submit(found, requestOf(customAgent, event), callId, { tool, params });

  if (!answer || !isFinal) {
    const reason = approval
      ? `${approval.reason}\nThe request is waiting at ${settings().publicUrl}/inbox`
      : "Its hooks are still running.";
    return { decision: "wait", params, reason, notes: [] };
  }
  const { deny, args = params } = replyTo(customAgent, event, answer);
  return { decision: deny === undefined ? "run" : "refuse", params: args, reason: deny ?? null, notes: answer.notes };
}

/** Runs the hooks on a call's result, once however often it is reported, and gives the result as they leave it. */
export async function reportCustomResult(
  actor: Actor,
  appId: string,
  { sessionId, callId, result: output = null, error }: z.output<typeof customResult>,
): Promise<{ result: Json; error: string | null; notes: string[] }> {
  const key = clientKeyOf(actor, appId, customAgent.id, sessionId);
  const found = await findClientSession(actor, { appId, client: customAgent.id, key });
  const call = found && (await admittedCall(found, callId));
  if (!found || !call) {
    await requireVersion(appId);
    throw new SluiceError("not_found", `The session has no call ${callId}. Post it to the \`calls\` route first.`);
  }

  const outcome = outcomeOf(call.tool, { output, error: error ?? undefined });
  const body = { type: "result", ref: callId, ...call, ...outcome } as const;
  const { answer } = await submit(found, body, callId, { output, error: error ?? null });
  if (!answer?.result) {
    throw new SluiceError("unavailable", answer?.error ?? "The result has not been checked yet. Post it again.");
  }
  const { data } = answer.result;
  return { result: isRewritten(output, data) ? data : output, error: answer.result.error, notes: answer.notes };
}

/** The tool and the arguments that a call was allowed to run with. Nothing, if it was never posted. */
async function admittedCall({ session }: ClientSession, callId: string) {
  const pending = await findForwarded(session.id, `call ${callId}`);
  if (!pending) return undefined;
  const { tool, params }: Partial<Answer> = (await follow(session, pending)).answer ?? {};
  if (tool && params) return { tool, params };
  throw new SluiceError("conflict", `The decision on ${callId} is not \`run\`, so it can have no result.`);
}

/**
 * Sends a request to the worker once for each `callId`, and waits for its answer. A repeat must have the same `sent`.
 */
async function submit({ session, appVersion }: ClientSession, body: RequestBody, callId: string, sent: JsonObject) {
  const pending = await forwardOnce(session.id, `${body.type} ${callId}`, { appVersion, body }, sent);
  if (pending) return follow(session, pending);
  throw new SluiceError("conflict", `Another ${body.type} has the callId ${callId}. Give each call its own.`);
}

function follow(session: ClientSession["session"], pending: Parameters<typeof followRequest>[1]) {
  const deadline = AbortSignal.timeout(limits.agentAnswerSeconds * 1000);
  return followRequest(session, pending, deadline, { untilApproval: true });
}
