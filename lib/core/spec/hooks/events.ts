interface EventDeclaration {
  title: string;
  description: string;
  aliases?: string[];
  /** What `{{tool.…}}` can read on this event: only the call, or its result too. Unset if the event has no call. */
  tool?: "call" | "result";
}

const declarations = {
  session_start: { title: "Session starts", description: "Once, as a session's first turn begins." },
  turn_start: {
    title: "Turn starts",
    description: "A message has arrived, and the model has not yet seen it. A gate here refuses it.",
    aliases: ["user_prompt"],
  },
  tool_start: {
    title: "Before a tool",
    description: "A call has passed the capability gates and has not yet run.",
    aliases: ["pre_tool_use"],
    tool: "call",
  },
  approval_request: {
    title: "Approval asked",
    description: "A call is about to wait for a person.",
    tool: "call",
  },
  tool_end: {
    title: "After a tool",
    description: "A call that started has its result, whether it worked or not.",
    aliases: ["post_tool_use"],
    tool: "result",
  },
  tool_refused: {
    title: "Tool refused",
    description:
      "A capability gate, a hook, a rule or a person kept a call from starting. `{{tool.error}}` is the reason.",
    tool: "result",
  },
  needs_input: {
    title: "Agent needs input",
    description:
      "An outside agent is waiting for its user. Gives `{{notification.message}}`, and `{{notification.kind}}`, which is " +
      "`permission`, `question` or `idle`.",
    aliases: ["notification"],
  },
  stop: {
    title: "Before the answer",
    description: "The model has stopped calling tools. A gate here makes it continue.",
    aliases: ["pre_finish"],
  },
  turn_end: { title: "Turn ends", description: "The turn is over, whether it completed, failed or was cancelled." },
  pre_compact: { title: "Before compaction", description: "The model's view of the chat is about to shrink." },
  error: {
    title: "Model fails",
    description: "A model request has failed, and won't be retried. Gives `{{error.code}}` and `{{error.message}}`.",
  },
  hook_failed: {
    title: "Hook fails",
    description: "Another hook's action has failed. Gives `{{hook.id}}` and `{{error.message}}`.",
  },
  agent_spawn: {
    title: "Sub-agent starts",
    description: "The agent has started a sub-agent. `{{tool.params.…}}` has `agent_id`, `specialist` and `task`.",
    tool: "call",
  },
  agent_complete: {
    title: "Sub-agent ends",
    description: "A sub-agent has ended its task. `{{tool.result.…}}` also has `status`, `summary` and `errors`.",
    tool: "result",
  },
  activation: {
    title: "Event arrives",
    description:
      "A channel has received an event. `{{tool.params.…}}` has `provider`, `source`, `message` and `payload`.",
    tool: "result",
  },
  session_end: { title: "Session ends", description: "The chat is being ended or deleted." },
} satisfies Record<string, EventDeclaration>;

export type HookEvent = keyof typeof declarations;

export const hookEvents: Record<HookEvent, EventDeclaration> = declarations;
export const hookEventNames = Object.keys(declarations) as [HookEvent, ...HookEvent[]];
export const toolEvents = hookEventNames.filter((name) => hookEvents[name].tool);
export const resultEvents = hookEventNames.filter((name) => hookEvents[name].tool === "result");
