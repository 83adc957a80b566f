import { z } from "zod";
import { anyValue, valueMap } from "@/lib/core/spec/field";

const common = z.object({ session_id: z.string().min(1), cwd: z.string().catch("") });
const aboutCall = common.extend({
  tool_name: z.string().min(1).max(500),
  tool_input: valueMap,
  tool_use_id: z.string().max(500).catch(""),
});
const afterCall = aboutCall.extend({ duration_ms: z.number().nonnegative().catch(0) });
const named = <Name extends string>(name: Name) => ({ hook_event_name: z.literal(name) });

/** The events that Sluice acts on. Claude Code keeps adding fields, so those not named here are passed over. */
export const hookEventSchema = z.discriminatedUnion("hook_event_name", [
  common.extend({ ...named("UserPromptSubmit"), prompt: z.string() }),
  aboutCall.extend(named("PreToolUse")),
  afterCall.extend({ ...named("PostToolUse"), tool_response: anyValue.default(null) }),
  afterCall.extend({
    ...named("PostToolUseFailure"),
    error: z.string().catch("The call failed."),
    is_interrupt: z.boolean().catch(false),
  }),
  common.extend({
    ...named("Stop"),
    stop_hook_active: z.boolean().catch(false),
    last_assistant_message: z.string().catch(""),
  }),
  common.extend(named("SessionEnd")),
]);

export type ClaudeCodeEvent = z.output<typeof hookEventSchema>;

export const claudeCodeEventNames = hookEventSchema.options.map(({ shape }) => shape.hook_event_name.value);
