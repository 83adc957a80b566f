// A shell call in each agent's documented form, and the answers that the agent understands.

const cwd = "/home/dev/shop";
const session = (folder) => ({ session_id: "one", cwd, transcript_path: `/home/dev/${folder}/sessions/one.jsonl` });
const before = (fields) => ({ hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } });
const decides = (permissionDecision) => (permissionDecisionReason) => ({
  permissionDecision,
  permissionDecisionReason,
});
const idOf = (command) => command.split(" ")[0];
const bash = (command) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: idOf(command) });
const codex = { ...session(".codex"), turn_id: "1", model: "large" };
const gemini = { ...session(".gemini"), timestamp: "2026-01-01T00:00:00Z" };
const geminiShell = (command) => ({ ...gemini, tool_name: "run_shell_command", tool_input: { command } });
const copilot = { sessionId: "one", timestamp: 1767225600000, cwd };
const copilotShell = (command) => ({ ...copilot, toolName: "bash", toolArgs: JSON.stringify({ command }) });
const cursorShell = (command) => ({
  conversation_id: "one",
  workspace_roots: [cwd],
  ...bash(command),
  tool_name: "Shell",
});
const opencodeShell = (command) => ({ sessionID: "one", cwd, tool: "bash", callID: idOf(command), args: { command } });
const notifies = (notification_type) => ({
  hook_event_name: "Notification",
  notification_type,
  message: "Give permission",
});

export const agentForms = {
  "claude-code": {
    call: (command) => ({ ...session(".claude"), hook_event_name: "PreToolUse", ...bash(command) }),
    result: (command, stdout) => ({
      ...{ ...session(".claude"), hook_event_name: "PostToolUse", ...bash(command) },
      tool_response: { stdout },
    }),
    needsInput: { ...session(".claude"), ...notifies("permission_prompt") },
    allows: {},
    denies: (reason) => before(decides("deny")(reason)),
    asks: (reason) => before(decides("ask")(reason)),
    rewrites: (command) => before({ updatedInput: { command } }),
    replaces: (stdout) => ({ hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput: { stdout } } }),
  },
  codex: {
    call: (command) => ({ ...codex, hook_event_name: "PreToolUse", ...bash(command) }),
    result: (command, tool_response) => ({ ...codex, hook_event_name: "PostToolUse", ...bash(command), tool_response }),
    needsInput: { ...codex, hook_event_name: "PermissionRequest", ...bash("ls") },
    allows: {},
    denies: (reason) => before(decides("deny")(reason)),
    rewrites: (command) => before({ permissionDecision: "allow", updatedInput: { command } }),
    replaces: (reason) => ({ decision: "block", reason }),
  },
  gemini: {
    call: (command) => ({ ...geminiShell(command), hook_event_name: "BeforeTool" }),
    result: (command, llmContent) => ({
      ...geminiShell(command),
      hook_event_name: "AfterTool",
      tool_response: { llmContent },
    }),
    needsInput: { ...gemini, ...notifies("ToolPermission") },
    allows: {},
    denies: (reason) => ({ decision: "deny", reason }),
    asks: (reason) => ({ decision: "ask", reason, systemMessage: reason }),
    rewrites: (command) => ({ hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: { command } } }),
    replaces: (reason) => ({ decision: "deny", reason }),
  },
  copilot: {
    call: copilotShell,
    result: (command, textResultForLlm) => ({
      ...copilotShell(command),
      toolResult: { resultType: "success", textResultForLlm },
    }),
    needsInput: { ...copilot, ...notifies("permission_prompt") },
    allows: {},
    denies: decides("deny"),
    asks: decides("ask"),
    rewrites: (command) => ({ modifiedArgs: { command } }),
    replaces: (textResultForLlm) => ({ modifiedResult: { resultType: "success", textResultForLlm } }),
  },
  cursor: {
    call: (command) => ({ ...cursorShell(command), hook_event_name: "preToolUse" }),
    result: (command, stdout) => ({
      ...{ ...cursorShell(command), hook_event_name: "postToolUse" },
      tool_output: JSON.stringify({ exitCode: 0, stdout }),
    }),
    allows: { permission: "allow" },
    denies: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
    rewrites: (command) => ({ permission: "allow", updated_input: { command } }),
    // It has no way to replace a command's output.
    replaces: () => ({}),
  },
  opencode: {
    call: (command) => ({ ...opencodeShell(command), hook_event_name: "tool.execute.before" }),
    result: (command, output) => ({ ...opencodeShell(command), hook_event_name: "tool.execute.after", output }),
    needsInput: { sessionID: "one", hook_event_name: "permission.asked", subject: "bash" },
    allows: {},
    denies: (deny) => ({ deny }),
    rewrites: (command) => ({ args: { command } }),
    replaces: (output) => ({ output }),
  },
};
