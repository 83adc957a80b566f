import { isAbsolute } from "pathe";
import { z } from "zod";
import { approversField } from "./approvers";
import { anyValue, field, valueMap } from "./field";
import { hookSchema } from "./hooks/hook";
import { withSpellings } from "./spelling";

const result = z.strictObject({
  success: field("Success", "Whether the call worked.", z.boolean().default(true)),
  data: field("Data", "What the tool gave back.", anyValue.default(null)),
  error: field("Error", "Why it failed.", z.string().nullable().default(null)),
  metadata: field("Metadata", "What the tool noted about the call.", valueMap.default({})),
});

const failureCodes = [
  "rate_limit",
  "context_overflow",
  "billing",
  "timeout",
  "auth",
  "network",
  "refusal",
  "internal",
  "max_turns",
  "hook",
  "message_refused",
  "not_set_up",
] as const;

const count = z.int().min(0);
const folder = z.string().refine(isAbsolute, "Write the whole path, such as `/home/dev/shop`.");

export const givenSchema = z.strictObject({
  message: field("Last message", "The text that `content_contains` searches.", z.string().default("")),
  turn: field("Turn", "The number of the turn.", z.int().min(1).default(1)),
  tool_calls: field("Tool calls", "How many calls the agent has made in the turn.", count.default(0)),
  calls: field(
    "Earlier calls",
    "The turn's calls for `not_called`, oldest first. Each has a `tool` and, for a shell, its `command`.",
    z.array(z.strictObject({ tool: z.string().min(1), command: z.string().optional() })).optional(),
  ),
  messages: field("Messages", "How many messages the model's view holds.", count.default(1)),
  pressure: field(
    "Context in use",
    "The share of the model's window, from 0 to 1.",
    z.number().min(0).max(1).default(0),
  ),
  error: field("Error code", "For `error`, `hook_failed` and a failed `turn_end`.", z.enum(failureCodes).optional()),
  cwd: field("Working directory", "The folder that the call starts in.", folder.default("/home/dev/project")),
  project: field("Project", "The project's root folder; `cwd` unless set.", folder.optional()),
  home: field("Home", "The user's home folder; unless set, the one that the project lies in.", folder.optional()),
  branch: field(
    "Git branch",
    "The one that is checked out. Empty text when there is none, and `null` when it isn't known.",
    z.string().nullable().default("main"),
  ),
  links: field(
    "Links",
    "For a whole path that goes through a symbolic link, where it leads.",
    z.record(z.string(), folder).optional(),
  ),
  user: field("User", "The email address that `session.user` gives.", z.string().default("user@example.com")),
});

export const sampleCallers = ["agent", "outside_agent", "mcp_client", "pipeline_step"] as const;
export type SampleCaller = (typeof sampleCallers)[number];

export const sampleSchema = z.strictObject({
  tool: field("Tool", "The tool that is called.", z.string().min(1).optional(), { holds: "tool" }),
  params: field("Arguments", "What it calls the tool with.", valueMap.default({})),
  result: field("Result", "What the tool would give back, if it ran.", result.prefault({})),
  on: field(
    "Event",
    "One event to try alone. Without it, the call is followed from start to end.",
    hookSchema.shape.on.unwrap().optional(),
  ),
  caller: field(
    "Caller",
    "Who makes the call. An `outside_agent` calls tools of its own, and the others call the app's. Unless set, it is " +
      "the app's `agent`, or in an app with no agents an `outside_agent` when the app doesn't offer the tool.",
    z.enum(sampleCallers).optional(),
  ),
  agent: field("Agent", "Whose call or event it is; the entry agent unless set.", z.string().optional()),
  given: field("Given", "The state of the chat, and of the machine that runs the call.", givenSchema.prefault({})),
});

const ids = z.array(z.string().min(1)).optional();

const expectation = z.strictObject({
  outcome: field(
    "Outcome",
    "The call `runs`, `asks` a person first, or is `refused`.",
    z.enum(["runs", "asks", "refused"]).optional(),
  ),
  refused_by: field("Refused by", "The id of the hook, rule or capability gate that refuses.", z.string().optional()),
  approvers: approversField.meta({
    title: "Approvers",
    description: "Those who must be asked, as an `ask` names them.",
  }),
  fired: field("Fired", "Hooks that must fire.", ids),
  skipped: field("Skipped", "Hooks that must not fire.", ids),
  rules: field("Rules", "Behaviour rules that must fire.", ids),
  params: field("Arguments", "The arguments after every rewrite.", valueMap.optional()),
  result: field("Result", "The result after redaction and every rewrite.", result.optional()),
});

export const hookTest = z.strictObject({
  name: field("Name", "What the test shows.", z.string().min(1)),
  ...sampleSchema.shape,
  enforce: field("Enforce", "Runs the test as if no hook or pack were in watch mode.", z.boolean().optional()),
  expect: field(
    "Expect",
    "The expected outcome. Only the keys that are given are checked.",
    expectation.refine(
      (expected) => Object.values(expected).flat().length > 0,
      "A test that expects nothing can't fail. Add `outcome` or `fired`.",
    ),
  ),
});

export const hookTestsSchema = withSpellings(z.array(hookTest), { unknownKeys: "error" });

/** A call, or an event that is about no call, with what hooks may ask about the chat. */
export type Sample = z.output<typeof sampleSchema>;
export type HookTest = z.output<typeof hookTest>;
