// How to start each agent with no one at its terminal, on a scripted model, and how that model calls its tools.
import path from "node:path";
import { projectRoot } from "@/lib/host/project-root";
import { anthropic } from "@/test/model-protocols/anthropic";
import { chatCompletions } from "@/test/model-protocols/chat-completions";
import { gemini } from "@/test/model-protocols/gemini";
import type { Protocol } from "@/test/model-protocols/protocol";
import { responses } from "@/test/model-protocols/responses";

export type ToolCall = { name: string; args?: object; extra?: object };

export interface Program {
  package: string;
  /** Under `node_modules`. Two packages need an install script to link theirs, so those are named directly. */
  bin: string;
  args: string[];
  /** The model's APIs, by path. */
  protocols: Record<string, Protocol>;
  env(modelUrl: string): Record<string, string>;
  /** Its settings before Sluice's hooks are added, by their path in the home folder. */
  files(modelUrl: string): Record<string, string>;
  /** Asked to get approval, it waits for its user even when it has no terminal. */
  waitsForUser?: true;
  /** The tool `get-sum` of the MCP server `sample`. */
  sum: ToolCall;
  shell(command: string): ToolCall;
  write(file: string, text: string): ToolCall;
  read?(file: string): ToolCall;
  edit(file: string, before: string, after: string): ToolCall;
}

const prompt = "Tidy up this folder.";
const platform = `linux-${process.arch}`;
const key = "scripted-model-key";

const sample = {
  command: process.execPath,
  args: [path.join(projectRoot, "node_modules/@modelcontextprotocol/server-everything/dist/index.js")],
};

/** Codex's tool for patches takes plain text in place of arguments. */
const patch = (...lines: string[]) => ({
  name: "apply_patch",
  extra: { type: "custom_tool_call", input: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") },
});

export const programs: Record<string, Program> = {
  "claude-code": {
    package: "@anthropic-ai/claude-code",
    bin: `@anthropic-ai/claude-code-${platform}/claude`,
    args: ["--print", prompt, "--permission-mode", "default", "--allowedTools", "Bash,Read,Write,Edit,mcp__sample"],
    protocols: { "/v1/messages?beta=true": anthropic },
    env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" }),
    files: () => ({ ".claude.json": JSON.stringify({ mcpServers: { sample } }) }),
    sum: { name: "mcp__sample__get-sum" },
    shell: (command) => ({ name: "Bash", args: { command } }),
    write: (file_path, content) => ({ name: "Write", args: { file_path, content } }),
    read: (file_path) => ({ name: "Read", args: { file_path } }),
    edit: (file_path, old_string, new_string) => ({ name: "Edit", args: { file_path, old_string, new_string } }),
  },

  codex: {
    package: "@openai/codex",
    bin: ".bin/codex",
    // The last flag stands in for a user who has trusted the hooks with `/hooks`.
    args: ["exec", prompt, "--sandbox", "workspace-write", "--dangerously-bypass-hook-trust"],
    protocols: { "/v1/responses": responses },
    env: () => ({}),
    files: (url) => ({
      ".codex/config.toml": [
        'model = "gpt-5.5"',
        'model_provider = "scripted"',
        `model_providers.scripted = { name = "Scripted", base_url = "${url}/v1", wire_api = "responses" }`,
        `mcp_servers.sample.command = "${sample.command}"`,
        `mcp_servers.sample.args = ${JSON.stringify(sample.args)}`,
        'mcp_servers.sample.default_tools_approval_mode = "approve"',
        "mcp_servers.sample.required = true",
        "mcp_servers.sample.startup_timeout_sec = 60",
      ].join("\n"),
    }),
    sum: { name: "get_sum", extra: { namespace: "mcp__sample" } },
    shell: (cmd) => ({ name: "exec_command", args: { cmd, login: false } }),
    write: (file, text) => patch(`*** Add File: ${file}`, `+${text}`),
    edit: (file, before, after) => patch(`*** Update File: ${file}`, "@@", `-${before}`, `+${after}`),
  },

  gemini: {
    package: "@google/gemini-cli",
    bin: ".bin/gemini",
    args: ["--prompt", prompt, "--model", "gemini-2.5-pro", "--approval-mode", "yolo"],
    protocols: { "/v1beta/models/gemini-2.5-pro:streamGenerateContent?alt=sse": gemini },
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key, GEMINI_CLI_TRUST_WORKSPACE: "true" }),
    files: () => ({
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        mcpServers: { sample },
      }),
    }),
    waitsForUser: true,
    sum: { name: "mcp_sample_get-sum" },
    shell: (command) => ({ name: "run_shell_command", args: { command } }),
    write: (file_path, content) => ({ name: "write_file", args: { file_path, content } }),
    read: (file_path) => ({ name: "read_file", args: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: "replace",
      args: { file_path, old_string, new_string, instruction: "Change the word." },
    }),
  },

  copilot: {
    package: "@github/copilot",
    bin: ".bin/copilot",
    args: ["--prompt", prompt, "--allow-all-tools", "--no-auto-update"],
    protocols: { "/v1/chat/completions": chatCompletions() },
    env: (url) => ({
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_TYPE: "openai",
      COPILOT_MODEL: "scripted",
      COPILOT_OFFLINE: "true",
    }),
    files: () => ({
      ".copilot/mcp-config.json": JSON.stringify({ mcpServers: { sample: { ...sample, tools: ["*"] } } }),
    }),
    sum: { name: "sample-get-sum" },
    shell: (command) => ({ name: "bash", args: { command, description: "Run a command" } }),
    write: (file, file_text) => ({ name: "create", args: { path: file, file_text } }),
    read: (file) => ({ name: "view", args: { path: file } }),
    edit: (file, old_str, new_str) => ({ name: "edit", args: { path: file, old_str, new_str } }),
  },

  opencode: {
    package: "opencode-ai",
    bin: `opencode-${platform}/bin/opencode`,
    args: ["run", prompt, "--model", "scripted/scripted"],
    protocols: { "/v1/chat/completions": chatCompletions() },
    env: () => ({ OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1", npm_config_offline: "true" }),
    files: (url) => ({
      ".config/opencode/opencode.json": JSON.stringify({
        provider: {
          scripted: { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${url}/v1` }, models: { scripted: {} } },
        },
        mcp: { sample: { type: "local", command: [sample.command, ...sample.args], timeout: 60_000 } },
      }),
    }),
    sum: { name: "sample_get-sum" },
    shell: (command) => ({ name: "bash", args: { command, description: "Run a command" } }),
    write: (filePath, content) => ({ name: "write", args: { filePath, content } }),
    read: (filePath) => ({ name: "read", args: { filePath } }),
    edit: (filePath, oldString, newString) => ({ name: "edit", args: { filePath, oldString, newString } }),
  },
};
