import type { AgentEvent, AgentReply } from "@/lib/core/agents/adapter";
import { definedFields, optionalNumber, optionalText, readCall, readSession } from "@/lib/core/agents/event-fields";
import type { JsonObject } from "@/lib/core/json";

// These are the events that the plugin sends, and the answers that it reads.

export const events = {
  "chat.message": "prompt",
  "tool.execute.before": "call",
  "tool.execute.after": "result",
  "permission.asked": "input",
  "question.asked": "input",
  "session.idle": "stop",
  "session.deleted": "end",
} as const;

const callKeys = { tool: "tool", args: "args", callId: "callID" };

/** A call as opencode hands it to a plugin has no name, and is known by its fields. */
export function eventName(body: JsonObject): string | undefined {
  const unnamed = "output" in body ? "tool.execute.after" : "tool.execute.before";
  return optionalText(body.hook_event_name) ?? ("callID" in body ? unnamed : undefined);
}

export function read(body: JsonObject, type: AgentEvent["type"]): AgentEvent {
  // Outside a git repository, the work tree is `/`.
  const project = body.worktree === "/" ? undefined : optionalText(body.worktree);
  const session = readSession(body, "sessionID", { project });
  switch (type) {
    case "prompt":
      return { ...session, type, text: optionalText(body.prompt) ?? "" };
    case "call":
      return { ...session, ...readCall(body, callKeys), type };
    case "result": {
      const ending = { error: optionalText(body.error), exitCode: optionalNumber(body.exit) };
      return { ...session, ...readCall(body, callKeys), type, output: body.output ?? null, isText: true, ...ending };
    }
    case "input": {
      if (body.hook_event_name === "question.asked") {
        return { ...session, type, kind: "question", message: "opencode has a question for you" };
      }
      const message = `opencode needs your permission to use ${optionalText(body.subject) ?? "a tool"}`;
      return { ...session, type, kind: "permission", message };
    }
    case "stop":
      // The session is idle by now, so nothing can send the agent back.
      return { ...session, type, text: "", again: true };
    case "end":
      return { ...session, type };
  }
}

export function write(_body: JsonObject, { deny, ask, refusedPrompt, args, output, context }: AgentReply): JsonObject {
  return definedFields({ deny: deny ?? ask ?? refusedPrompt, args, output, context });
}
