import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { claudeCodeTool } from "@/lib/core/catalog/claude-code";
import { failure } from "@/lib/core/catalog/tool";
import type { ClaudeCodeEvent } from "@/lib/core/clients/claude-code-event";
import { type Json, type JsonObject, mapStrings } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { cutMiddle, storable } from "@/lib/core/text";
import type { Answer } from "@/lib/engine/clients/answer";
import type { RequestBody } from "@/lib/engine/clients/incoming";
import { askWorker } from "@/lib/engine/clients/local-worker";
import type { Actor } from "@/lib/services/accounts/actor";
import { db } from "@/lib/store/db";
import { post } from "@/lib/store/log/streams";
import { findClientSession, openClientSession, versionOf } from "./client-sessions";
import { redactUnconditionally } from "./redact-unconditionally";

type WithinSession = Exclude<ClaudeCodeEvent, { hook_event_name: "SessionEnd" }>;

/** Claude Code takes 10,000 characters of a text. */
const textBytes = 9900;

const withheld = "[Withheld: Sluice could not check this output for secrets.]";

/** Puts one of Claude Code's hook events through the app, and gives the answer in Claude Code's format. */
export async function answerClaudeCode(actor: Actor, appId: string, event: ClaudeCodeEvent): Promise<JsonObject> {
  const deadline = AbortSignal.timeout(limits.claudeCodeSeconds * 1000);
  const key = createHash("sha256")
    .update(JSON.stringify([actor.id, appId, event.session_id]))
    .digest("hex");
  const place = { appId, client: "claude-code", key } as const;
  const known = await findClientSession(actor, place);
  if (event.hook_event_name === "SessionEnd") {
    await (known ? end(actor, known.session.id) : versionOf(appId));
    return {};
  }
  const found = known ?? (await openClientSession(actor, { ...place, name: nameFor(event) }));
  return replyTo(event, await askWorker({ ...found, body: requestOf(event), deadline }));
}

export function denial(reason: string): JsonObject {
  const verdict = { permissionDecision: "deny", permissionDecisionReason: cutMiddle(reason, textBytes) };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", ...verdict } };
}

/**
 * The answer to a `PostToolUse` that could not be processed, where an error would let the model read the output whole.
 * Every pattern that the app redacts is applied, whatever its hook's condition. If the app can't be read, or `actor`
 * is not known, all text is withheld. It gives nothing when there is nothing to hide.
 */
export async function failSafeOutput(
  actor: Promise<Actor>,
  appId: string,
  output: Json,
): Promise<JsonObject | undefined> {
  const safe = await actor
    .then(() => redactUnconditionally(appId, output))
    // Claude Code ignores an output of the wrong shape, and `type` is what tells the shapes apart.
    .catch(() => mapStrings(output, (text, path) => (text === "" || path.at(-1) === "type" ? text : withheld)));
  if (isDeepStrictEqual(safe, output)) return undefined;
  return { hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput: safe } };
}

/** It cancels nothing, so a pipe that waits for an approval outlives the client. */
async function end(actor: Actor, id: string): Promise<void> {
  await db().$transaction(async (tx) => {
    const { count } = await tx.session.updateMany({ where: { id, endedAt: null }, data: { endedAt: new Date() } });
    if (count > 0) await post(tx, id, { type: "end.requested", data: { userId: actor.id, erase: false } });
  });
}

function nameFor(event: WithinSession): string {
  const folder = event.cwd.split(/[\\/]/).findLast(Boolean);
  return (event.hook_event_name === "UserPromptSubmit" && event.prompt.trim()) || (folder ?? "Claude Code");
}

function requestOf(event: WithinSession): RequestBody {
  if (event.hook_event_name === "UserPromptSubmit") return { type: "prompt", text: event.prompt };
  if (event.hook_event_name === "Stop") {
    return { type: "stop", text: event.last_assistant_message, again: event.stop_hook_active };
  }
  const call = { tool: claudeCodeTool(event.tool_name).id, params: event.tool_input, ref: event.tool_use_id };
  if (event.hook_event_name === "PreToolUse") return { type: "call", ...call };

  const ran = { type: "result", ...call, ms: Math.round(event.duration_ms) } as const;
  if (event.hook_event_name === "PostToolUseFailure") {
    return { ...ran, ending: event.is_interrupt ? "cancelled" : "failed", result: failure(event.error) };
  }
  return {
    ...ran,
    ending: "succeeded",
    result: { success: true, data: event.tool_response, error: null, metadata: {} },
  };
}

/** The stand-in that the log keeps for a NUL is no hook's doing, and must not reach the agent's files or its model. */
function isRewritten(sent: Json, recorded: Json): boolean {
  return !isDeepStrictEqual(sent, recorded) && !isDeepStrictEqual(mapStrings(sent, storable), recorded);
}

function replyTo(event: WithinSession, { refusal, error, ask, sentBack, params, result, notes }: Answer): JsonObject {
  const specific: JsonObject = {};
  const context = cutMiddle(notes.join("\n\n"), textBytes);
  // On Stop, context makes the agent go on, which it must not do without end.
  if (context && !(event.hook_event_name === "Stop" && event.stop_hook_active)) specific.additionalContext = context;

  if (event.hook_event_name === "PreToolUse") {
    const no = refusal ?? error;
    const why = no ?? ask;
    if (why !== undefined) {
      specific.permissionDecision = no === undefined ? "ask" : "deny";
      specific.permissionDecisionReason = cutMiddle(why, textBytes);
    }
    // With no decision beside it, the new input goes through Claude Code's own permission check.
    if (params && isRewritten(event.tool_input, params)) specific.updatedInput = params;
  }
  if (event.hook_event_name === "PostToolUse" && result && isRewritten(event.tool_response, result.data)) {
    specific.updatedToolOutput = result.data;
  }
  return {
    ...(sentBack !== undefined && { decision: "block", reason: cutMiddle(sentBack, textBytes) }),
    ...(Object.keys(specific).length > 0 && {
      hookSpecificOutput: { hookEventName: event.hook_event_name, ...specific },
    }),
  };
}
