import type { AgentId } from "./agents";
import { claudeCodeTranscripts } from "./claude-code/transcript";
import { codexTranscripts } from "./codex/transcript";
import type { TranscriptFormat } from "./transcript";

/** The agents that `sluice import` reads. They are listed apart from the adapters, which a hook loads for every event. */
export const transcriptFormats: Partial<Record<AgentId, TranscriptFormat>> = {
  "claude-code": claudeCodeTranscripts,
  codex: codexTranscripts,
};
