/** opencode has plugins in place of hooks. This one gives each event to `command`, and applies the answer. */
export function plugin(command: string): string {
  return `// Sluice's hooks for opencode. Delete this file to disconnect.
import { spawn } from "node:child_process";

const command = ${JSON.stringify(command)};

function run(event) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, { shell: true }).on("error", reject);
    const printed = { stdout: "", stderr: "" };
    for (const name in printed) child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));
    child.on("close", (code) => (code === 0 ? resolve(printed.stdout) : reject(new Error(printed.stderr))));
    child.stdin.on("error", () => {}).end(JSON.stringify(event));
  });
}

export const Sluice = async ({ directory, worktree }) => {
  const ask = (name, fields) => run({ hook_event_name: name, cwd: directory, worktree, ...fields }).then(JSON.parse);
  // Only a call is stopped when Sluice gives no answer.
  const tell = (name, fields) => ask(name, fields).catch(() => ({}));
  const running = new Map();
  const finish = (callID) => {
    const call = running.get(callID);
    running.delete(callID);
    return call;
  };

  return {
    async "chat.message"({ sessionID }, { parts }) {
      const texts = parts.filter((part) => part.type === "text");
      const prompt = texts.map((part) => part.text).join("\\n");
      const { deny, context } = await tell("chat.message", { sessionID, prompt });
      if (deny) throw new Error(deny);
      if (context && texts.length > 0) texts.at(-1).text += "\\n\\n" + context;
    },

    async "tool.execute.before"(input, output) {
      const { deny, args } = await ask("tool.execute.before", { ...input, args: output.args });
      if (deny) throw new Error(deny);
      // opencode keeps its own reference to the arguments, so they are changed in place.
      if (args) for (const key in output.args) delete output.args[key];
      running.set(input.callID, { ...input, args: Object.assign(output.args, args) });
    },

    async "tool.execute.after"(input, result) {
      // An MCP server's result is a list of parts, and any other is text.
      const isText = !Array.isArray(result?.content);
      const fields = isText
        ? { output: result?.output, exit: result?.metadata?.exit }
        : { output: { content: result.content } };
      const { output, context } = await tell("tool.execute.after", { ...input, ...finish(input.callID), ...fields });
      if (!result) return;
      const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
      if (output !== undefined && isText) result.output = asText(output);
      else if (output !== undefined) result.content = output?.content ?? [{ type: "text", text: asText(output) }];
      if (context && isText) result.output += "\\n\\n" + context;
      else if (context) result.content.push({ type: "text", text: context });
    },

    async event({ event: { type, properties } }) {
      const { part, info, sessionID = info?.id, permission, title } = properties ?? {};
      const failed = part?.state?.status === "error" && finish(part.callID);
      if (failed) await tell("tool.execute.after", { ...failed, error: part.state.error });
      if (/^(session\\.(idle|deleted)|(permission|question)\\.asked)$/.test(type)) {
        await tell(type, { sessionID, subject: permission ?? title });
      }
    },
  };
};
`;
}
