import { isDeepStrictEqual } from "node:util";
import { claudeCodeTool } from "@/lib/core/catalog/claude-code";
import { SluiceError } from "@/lib/core/errors";
import type { OpenRequest } from "@/lib/core/events/client-state";
import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import { headerOf } from "@/lib/engine/calls/call";
import { recordResult } from "@/lib/engine/calls/settle";
import type { Context } from "@/lib/engine/context/context";
import { createContext } from "@/lib/engine/context/create-context";
import { loadApp } from "@/lib/store/apps/app-versions";
import { db } from "@/lib/store/db";
import type { StreamLog } from "@/lib/store/log/stream-log";
import { post } from "@/lib/store/log/streams";
import { type Answer, answerOf, awaitAnswer } from "./answer";
import type { Arrival, Visit } from "./front-desk";
import { closeUnreported, serveRequest } from "./serve-request";

/** Runs `work` as the stream's only writer, once it is free. */
export type Borrow = <T>(streamId: string, work: (log: StreamLog, dropped: AbortSignal) => Promise<T>) => Promise<T>;

/**
 * Records a request and serves it under one claim on the stream, so that a quick one costs one commit. What is left
 * undone, by a wait or by a crash, is in the log for `serveRequests`.
 */
export async function serveAtOnce(visit: Visit, borrow: Borrow): Promise<Answer> {
  const { session, appVersion, arrival, deadline } = visit;
  const loaded = await loadApp(session.appId, appVersion);
  const cancellation = ({ ref }: { ref: string }) =>
    ({ type: "cancel.requested", data: { userId: session.userId, ref } }) as const;
  let soFar: (() => Promise<Answer>) | undefined;

  const serving = borrow(session.id, async (log, dropped) => {
    const context = await createContext({ ...loaded, log, session, signal: dropped, dropped });
    const after = log.seq;
    const request = await receive(arrival, context);
    const { requestId } = request;
    soFar = () => answerOf(log.state, { requestId }, session);
    // Past the deadline the client is told no, so the call must not go on record as started.
    const giveUp = () => arrival.type === "call" && log.add(cancellation(arrival));
    if (deadline.aborted) giveUp();
    deadline.addEventListener("abort", giveUp);

    const served = await serveRequest(request, context).finally(() => deadline.removeEventListener("abort", giveUp));
    const answered = { requestId, ...(served.type === "done" && served.conclusion) };
    const answer = await answerOf(log.state, answered, session);
    if (served.type === "done") log.add({ type: "client.answered", data: answered });
    await log.commit();
    return { answer, waiting: served.type === "suspended" ? { requestId, after } : undefined };
  });

  const outcome = await Promise.race([serving, expiry(deadline)]);
  if (arrival.type !== "call") return outcome?.answer ?? soFar?.() ?? Promise.reject(tooSlow());
  if (!outcome) throw tooSlow();
  if (!outcome.waiting) return outcome.answer;

  return awaitAnswer(session, outcome.waiting, deadline).catch(async (error) => {
    await db().$transaction((tx) => post(tx, session.id, cancellation(arrival)));
    throw deadline.aborted ? tooSlow() : error;
  });
}

async function receive(arrival: Arrival, context: Context): Promise<OpenRequest> {
  const { log, appVersion, agent } = context;
  const { running, requests } = log.state.client;
  const header = (requestId: string) => ({ requestId, appVersion, agentId: agent.id });
  let requestId = newId(arrival.type === "call" || arrival.type === "result" ? "call" : "req");

  if (arrival.type === "result") {
    const { ref, tool, params, ...ran } = arrival;
    const isIts = ([, call]: [string, { ref: string; started: { tool: string } }]) =>
      call.ref === ref && call.started.tool === tool;
    const [admittedId, admitted] = [...running].findLast(isIts) ?? [];
    requestId = admittedId ?? requestId;
    const call = { id: requestId, tool: claudeCodeTool(tool), params, by: { type: "agent" } } as const;
    log.add({ type: "client.asked", data: { ...header(requestId), type: "result" } });
    // The record must have the arguments that ran, which its user or another of its hooks may have changed.
    if (!isDeepStrictEqual(admitted?.started.params, params)) {
      log.add({ type: "call.started", data: { ...headerOf(call), params } });
    }
    await recordResult(call, ran, context);
  } else {
    if (arrival.type === "prompt") closeUnreported(log);
    log.add({ type: "client.asked", data: { ...header(requestId), ...arrival } });
  }
  return requests.get(requestId) as OpenRequest;
}

function expiry(deadline: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => {
    if (deadline.aborted) resolve(undefined);
    deadline.addEventListener("abort", () => resolve(undefined));
  });
}

function tooSlow(): SluiceError {
  return new SluiceError(
    "unavailable",
    `This session's hooks took longer than ${limits.claudeCodeSeconds} s. Look in Sluice for a slow action or an unanswered approval.`,
  );
}
