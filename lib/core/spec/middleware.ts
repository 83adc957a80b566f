import { z } from "zod";
import { field } from "./field";

function middleware<Name extends string, Shape extends z.ZodRawShape>(name: Name, meta: z.GlobalMeta, shape: Shape) {
  const enabled = field("Enabled", "Turn it off without removing it.", z.boolean().default(true));
  return z.strictObject({ name: z.literal(name), enabled, ...shape }).meta(meta);
}

function patterns(title: string, description: string) {
  return field(title, description, z.array(z.string().min(1)).default([]), { holds: "pattern" });
}

const position = field(
  "Position",
  "`append` (or `suffix`) goes after the system prompt, `prepend` (or `prefix`) before it.",
  z.enum(["append", "prepend", "suffix", "prefix"]).default("append"),
);

/** One entry of `runtime.middleware`, which wraps each model call. */
export const middlewareSchema = z.discriminatedUnion("name", [
  middleware(
    "mask_secrets",
    { title: "Mask secrets", description: "Hides passwords, tokens and keys in the user's messages and in the reply." },
    {
      patterns: field(
        "Keywords",
        "More words that precede a secret, besides password, api_key, secret and token.",
        z.array(z.string().trim().min(1).max(100)).default([]),
      ),
      replacement: field("Replacement", "The text that replaces a secret.", z.string().max(100).default("[MASKED]")),
      mask_values: field(
        "Mask values",
        "Masks the value after a keyword. When off, only Bearer values and keys of a known shape are masked.",
        z.boolean().default(true),
      ),
    },
  ),
  middleware(
    "prompt_inject",
    { title: "Add to the prompt", description: "Adds text to the system prompt of every model call." },
    {
      system: field("Text", "The text to add.", z.string().min(1), { aliases: ["text"], holds: "prose" }),
      position,
    },
  ),
  middleware(
    "content_filter",
    { title: "Filter requests", description: "Answers in the model's place when the user's message is not allowed." },
    {
      block_patterns: patterns("Block", "A message that matches one of these, in any letter case, is refused."),
      allow_patterns: patterns("Allow", "When set, a message has to match one of these."),
      rejection_message: field(
        "Rejection",
        "What the user is told.",
        z.string().min(1).default("This message was blocked by the app's content filter."),
        { aliases: ["block_message"] },
      ),
      action: field(
        "Action",
        "`warn` lets the message through, tells the model that it was flagged and logs a warning.",
        z.enum(["block", "warn"]).default("block"),
      ),
    },
  ),
  middleware(
    "rag_inject",
    { title: "Add knowledge", description: "Adds the passages that best fit the user's message to the system prompt." },
    {
      collection: field("Knowledge base", "All of the app's unless set.", z.string().min(1).optional(), {
        aliases: ["knowledge_base", "kb"],
      }),
      max_chunks: field("Passages", "The most to add.", z.int().min(1).max(100).default(5)),
      max_chars: field("Characters", "The most to add, over all passages.", z.int().positive().default(2000)),
      position,
    },
  ),
  middleware(
    "response_filter",
    { title: "Filter replies", description: "Cuts, masks or withholds what the model says." },
    {
      max_length: field("Longest reply", "In characters; 0 means no limit.", z.int().min(0).default(0)),
      truncate_message: field(
        "Cut notice",
        "Follows a reply that was cut.",
        z.string().default("[Response truncated]"),
      ),
      mask_secrets: field("Mask secrets", "Hides passwords, tokens and keys.", z.boolean().default(false)),
      block_patterns: patterns("Block", "A reply that matches one of these, in any letter case, is withheld."),
    },
  ),
]);

const delay = z.number().min(0).optional();

/** One entry of `tools.modules.ID.middleware`, which wraps each action of that module. */
export const moduleMiddlewareSchema = z.discriminatedUnion("name", [
  middleware(
    "audit",
    { title: "Audit", description: "Writes a line to the server's log for each call." },
    {
      log_params: field("Log parameters", "Includes the call's parameters.", z.boolean().default(false)),
      log_result: field("Log result", "Includes the result's data.", z.boolean().default(false), {
        aliases: ["log_results"],
      }),
      log_errors: field("Log errors", "Includes the error of a failed call.", z.boolean().default(true)),
      redact_keys: field("Redact", "Keys whose values are left out, at any depth.", z.array(z.string()).default([])),
    },
  ),
  middleware(
    "retry",
    { title: "Retry", description: "Runs a failed call again." },
    {
      max_attempts: field("Attempts", "The most, counting the first.", z.int().min(1).max(20).default(3)),
      backoff: field(
        "Backoff",
        "`exponential` doubles the wait after each attempt.",
        z.enum(["exponential", "fixed"]).default("exponential"),
      ),
      base_delay: field("First wait", "In seconds; 1 unless set.", delay),
      max_delay: field("Longest wait", "In seconds; 30 unless set.", delay),
      base_delay_ms: field("First wait (ms)", "`base_delay` in milliseconds.", delay),
      max_delay_ms: field("Longest wait (ms)", "`max_delay` in milliseconds.", delay),
      retry_on: field(
        "Retry on",
        "When set, only errors that contain one of these texts, in any letter case, are retried.",
        z.array(z.string().min(1)).default([]),
      ),
    },
  ),
  middleware(
    "timeout",
    { title: "Timeout", description: "Stops a call that takes too long." },
    { seconds: field("Seconds", "How long a call may take.", z.number().positive().max(86_400).default(30)) },
  ),
]);

export type Middleware = z.infer<typeof middlewareSchema>;
export type ModuleMiddleware = z.infer<typeof moduleMiddlewareSchema>;
export type MiddlewareOf<Name extends Middleware["name"]> = Extract<Middleware, { name: Name }>;
export type ModuleMiddlewareOf<Name extends ModuleMiddleware["name"]> = Extract<ModuleMiddleware, { name: Name }>;
