import { asText, parseObject, valueAt } from "@/lib/core/json";
import { leaveToHookStart } from "@/lib/core/suggestions/wording";
import type { ModelRequest } from "@/lib/models/model";
import type { DemoCall } from "./read-requests";

const forgetsEvery = 7;

/**
 * What the demo model `forgetful` does once commands have run: it appends each one's output to `ledger.txt`, but for
 * every seventh command of the chat. It stops when a hook tells it that the step is taken care of.
 */
export function ledgerCalls({ system, messages }: Pick<ModelRequest, "system" | "messages">): DemoCall[] {
  if (system.includes(leaveToHookStart)) return [];
  const commandIds = messages
    .flatMap((message) => (message.role === "assistant" ? message.calls : []))
    .flatMap(({ id, tool }) => (tool === "shell.bash" ? id : []));
  const latest = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  return latest.flatMap((message) => {
    const number = message.role === "tool" ? commandIds.indexOf(message.callId) + 1 : 0;
    const output = valueAt(parseObject(message.text.split("\n", 1)[0] ?? ""), ["data", "stdout"]);
    if (number % forgetsEvery === 0 || output === undefined) return [];
    const params = { path: "ledger.txt", content: asText(output), append: true };
    return [{ tool: "workspace.write", arguments: JSON.stringify(params) }];
  });
}
