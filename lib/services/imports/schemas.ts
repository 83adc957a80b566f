import { z } from "zod";
import type { ImportedRecord } from "@/lib/core/agents/transcript";
import { agentId, call, ending, facts, result } from "@/lib/services/machines/schemas";

const name = z.string().min(1).max(500);
const time = z.iso.datetime().refine((at) => Date.parse(at) >= 0, "Give a time in 1970 or later.");
const common = { line: z.int32().min(1), at: time, facts: facts.unwrap() };
const outcome = z.object({ ending, result, ms: z.int().min(0) });

const record = z.discriminatedUnion("type", [
  z.object({ ...common, type: z.enum(["prompt", "stop"]), text: z.string() }),
  z.object({ ...call, ...common, type: z.literal("call"), outcome: outcome.optional() }),
]) satisfies z.ZodType<ImportedRecord>;

export const importBatch = z.object({
  agent: agentId,
  sessionId: name,
  transcriptId: name,
  isSubagent: z.boolean().default(false),
  /** Imports the transcript even if the user has deleted its session. */
  restoreDeleted: z.boolean().default(false),
  /** The `lines` of the last receipt for this transcript. */
  after: z.int32().min(0).default(0),
  records: z.array(record).max(2000),
});
