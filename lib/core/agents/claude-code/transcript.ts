import type { AgentResult } from "@/lib/core/agents/adapter";
import { optionalText } from "@/lib/core/agents/event-fields";
import type {
  TranscriptEvent,
  TranscriptFormat,
  TranscriptReader,
  TranscriptSource,
} from "@/lib/core/agents/transcript";
import { blocksOf, objectOrEmpty, requiredName, requiredTime, textOf } from "@/lib/core/agents/transcript-fields";
import type { JsonObject } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";

export const claudeCodeTranscripts: TranscriptFormat = { folder: ".claude/projects", newReader: () => new Reader() };

/** Messages that have the user's role, but that Claude Code generated. */
const notTyped = /^(<(local-command-|bash-|task-notification|system-reminder)|\[Request interrupted by user)/;
const declined = /^(The user doesn't want to|\[Request interrupted by user)/;

class Reader implements TranscriptReader {
  source?: TranscriptSource;

  read(line: JsonObject): TranscriptEvent[] {
    if (line.type !== "user" && line.type !== "assistant") return [];
    const id = requiredName(line, "uuid");
    const common = { at: requiredTime(line), facts: factsOf(line) };
    const isSubagent = line.isSidechain === true;
    this.source ??= { sessionId: requiredName(line, "sessionId"), transcriptId: id, isSubagent };

    const message = objectOrEmpty(line.message);
    const toolEvents = blocksOf(message.content).flatMap((block): TranscriptEvent[] => {
      if (block.type === "tool_result")
        return [{ ...common, type: "result", callId: requiredName(block, "tool_use_id"), ...resultOf(block, line) }];
      if (block.type !== "tool_use") return [];
      const call = { tool: requiredName(block, "name"), args: objectOrEmpty(block.input) };
      const callId = requiredName(block, "id");
      return [{ ...common, type: "call", key: `${id} ${callId}`, callId, ...call }];
    });
    if (toolEvents.length > 0) return toolEvents;

    const text = textOf(message.content);
    const isGenerated = line.isMeta || line.isCompactSummary || line.isApiErrorMessage || notTyped.test(text);
    // Early versions wrote a subagent's lines among those of its parent. Only its calls belong to that session.
    if (!text || isGenerated || isSubagent !== this.source.isSubagent) return [];
    if (line.type === "user") return [{ ...common, type: "prompt", key: id, text: asTyped(text) }];
    return [{ ...common, type: "reply", key: id, text, isFinal: message.stop_reason === "end_turn" }];
  }
}

function factsOf({ cwd, gitBranch }: JsonObject): MachineFacts {
  const branch = gitBranch === "" || gitBranch === "HEAD" ? null : optionalText(gitBranch);
  return { cwd: optionalText(cwd), branch };
}

/** `toolUseResult` is what a hook gets as `tool_response`. A subagent's lines have only what the model was shown. */
function resultOf(block: JsonObject, { toolUseResult, toolDenialKind }: JsonObject): AgentResult {
  const text = textOf(block.content);
  if (block.is_error !== true) return toolUseResult ? { output: toolUseResult } : { output: text, isText: true };
  const error = text.replace(/<\/?tool_use_error>/g, "") || "The call failed.";
  return { output: null, error, wasInterrupted: toolDenialKind !== undefined || declined.test(text) };
}

/** A slash command is stored in tags. */
function asTyped(text: string): string {
  if (!text.startsWith("<command-")) return text;
  const parts = [/<command-name>([^<]*)/, /<command-args>([^<]*)/].map((tag) => tag.exec(text)?.[1]);
  return parts.filter(Boolean).join(" ") || text;
}
