import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import type { AgentAdapter, AgentEvent, AgentReply } from "@/lib/core/agents/adapter";
import { takesContext } from "@/lib/core/agents/agents";
import { type Answer, replyTo } from "@/lib/core/agents/reply";
import { requestOf } from "@/lib/core/agents/request";
import { failure } from "@/lib/core/catalog/tool";
import { withTurnCall } from "@/lib/core/events/turn-calls";
import { jsonText } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { decideLocally } from "@/lib/core/local/decide-locally";
import type { Policy } from "@/lib/core/local/policy";
import * as sessions from "@/lib/core/local/session-memory";
import type { Counters, LocalEvent, LocalScope, Machine, MachineRequest } from "@/lib/core/local/types";
import type { Connection } from "./connection";
import { deliverNow } from "./deliver";
import { randomId, readJsonFile, updateJsonFile } from "./files";
import { observe } from "./observe";
import { currentPolicy, type PolicyStatus } from "./policy-cache";
import { Queue } from "./queue";
import { redactRequest } from "./redact-request";
import { runCommand } from "./run-command";
import { machineName } from "./server";

/** Decides one event by the cached policy. The event is on disk, or with the server, before the reply is given. */
export async function answerLocally(
  connection: Connection,
  agent: AgentAdapter,
  sent: AgentEvent,
): Promise<AgentReply> {
  const queue = new Queue(connection);
  const { policy, status } = await currentPolicy(connection);
  queue.requireRoom({ isCall: sent.type === "call" });

  const name = `${agent.id} ${sent.sessionId}`.replace(/[^\w-]/g, "_").slice(-200);
  const memoryFile = path.join(connection.folder, "sessions", `${name}.json`);
  const memory = readJsonFile<sessions.SessionMemory>(memoryFile) ?? sessions.newSessionMemory();
  const asked: MachineRequest = sent.type === "end" ? { type: "end", facts: sent.facts } : requestOf(agent, sent);
  const { redacted, restore } = redactRequest(asked, policy, connection.token);
  const facts = await observe(agent, redacted, memory.project);
  const event: LocalEvent = {
    ...{ id: randomId(), agent: agent.id, sessionId: sent.sessionId, appVersion: policy.version },
    request: { ...redacted, facts },
    decision: {
      machine: machineName(),
      decidedAt: new Date().toISOString(),
      isFinal: true,
      plans: [],
      steps: [],
      checks: [],
    },
  };

  rememberRequest(memory, event.request);
  const machine = machineFor(connection, { policy, status, event, facts });
  const scope: LocalScope = { policy, agent, machine, memory, event, notes: [] };
  const answer = await decideLocally(scope);
  if (!scope.serverAnswer) queue.add(event);

  if (sent.type === "end") {
    rmSync(memoryFile, { force: true });
    return {};
  }
  // A concurrent call may have changed the session's file since it was read, so the changes are applied to it again.
  const notes = await updateJsonFile(memoryFile, sessions.newSessionMemory(), (latest) => {
    latest.project ??= facts.project;
    rememberRequest(latest, event.request);
    rememberOutcome(latest, scope, answer);
    return notesToSend(latest, scope, answer);
  });
  return replyTo(agent, sent, { ...answer, params: restore(answer.params), notes });
}

function machineFor(
  connection: Connection,
  {
    policy,
    status,
    event,
    facts,
  }: { policy: Policy; status: PolicyStatus; event: LocalEvent; facts: { cwd: string; project: string } },
): Machine {
  const { agent, request } = event;
  // An agent that times out waiting for its hook goes ahead with the call.
  const answerBy = Date.now() + (limits.agentAnswerSeconds + 2) * 1000;
  const deadline = request.type === "call" ? answerBy : Date.now() + limits.localActionSeconds * 1000;
  const initial: Counters & { version?: number } = { tallies: {}, rates: {} };
  return {
    count: (change) =>
      updateJsonFile(path.join(connection.folder, "counters.json"), initial, (counters) => {
        if (counters.version !== policy.version) Object.assign(counters, { version: policy.version, tallies: {} });
        for (const [hookId, count] of Object.entries(status.tallies ?? {})) {
          if (count.fires > (counters.tallies[hookId]?.fires ?? 0)) counters.tallies[hookId] = count;
        }
        return change(counters);
      }),
    exists: (target) => existsSync(path.resolve(facts.cwd, target)),
    run: connection.agents[agent]?.allowsLocalActions
      ? (command) => runCommand(command, { project: facts.project, deadline })
      : undefined,
    askServer: (undecided) =>
      deliverNow(connection, undecided, request.type === "call" ? answerBy : Date.now() + 27_000),
  };
}

function rememberRequest(memory: sessions.SessionMemory, request: MachineRequest): void {
  if (request.type === "prompt") sessions.rememberMessage(memory, { role: "user", text: request.text });
  if (request.type === "stop") sessions.rememberMessage(memory, { role: "assistant", text: request.text, calls: [] });
  if (request.type !== "call") return;
  const call = { id: "", tool: request.tool, arguments: jsonText(request.params) };
  sessions.rememberMessage(memory, { role: "assistant", text: "", calls: [call] });
}

function rememberOutcome(memory: sessions.SessionMemory, { policy, event: { request } }: LocalScope, answer: Answer) {
  if (request.type === "call" && answer.refusal !== undefined) sessions.rememberResult(memory, failure(answer.refusal));
  if (request.type !== "result") return;
  const { tool, params, result } = request;
  const { behavior } = policy.app.security;
  sessions.rememberResult(memory, answer.result ?? result);
  memory.turnCalls = withTurnCall(memory.turnCalls ?? [], tool, params);
  if (behavior) sessions.rememberCall(memory, behavior, { tool, params, success: result.success });
}

/** The notes for this answer. Those that the agent can't take with it are kept for the next answer that can. */
function notesToSend(memory: sessions.SessionMemory, { agent, event, serverAnswer }: LocalScope, answer: Answer) {
  const { type } = event.request;
  if (type === "stop" || type === "end") return answer.notes;
  const all = [...memory.notes, ...answer.notes];
  const canCarry = takesContext(agent.id, type) && !(type === "prompt" && answer.refusal !== undefined);
  memory.notes = canCarry ? [] : all.slice(-limits.undeliveredNotes);
  // The server keeps the same notes, and has put them in its answer.
  return serverAnswer ? answer.notes : all;
}
