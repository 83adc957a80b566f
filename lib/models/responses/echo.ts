import { z } from "zod";

/**
 * What is stored of one output item, so that a reply can go back in the order and under the ids that it came with. The
 * text and the calls themselves are stored in the reply, where filters can change them. Reasoning that is not encrypted
 * is left out, since it would refer to a response that the provider was told not to store.
 */
export const storedItem = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("reasoning"),
    id: z.string(),
    summary: z.array(z.object({ type: z.literal("summary_text"), text: z.string() })).default([]),
    encrypted_content: z.string().min(1),
  }),
  z.object({
    type: z.literal("message"),
    id: z.string().default(""),
    phase: z.enum(["commentary", "final_answer"]).nullable().catch(null),
  }),
  z.object({ type: z.literal("function_call"), id: z.string().default("") }),
]);

/** The part of a stored reply that has to be sent back to the Responses API with later requests. */
export const responsesEcho = z.object({ provider: z.string(), output: z.array(storedItem) });
