import { stat } from "node:fs/promises";
import path from "node:path";
import type { ToolResult } from "@/lib/core/catalog/tool";
import { checkRules, ruleNotice, targetToStat } from "@/lib/core/rules/behavior/check-rules";
import { storable } from "@/lib/core/text";
import type { AdmittedCall } from "@/lib/engine/calls/call";
import type { Context } from "@/lib/engine/context/context";
import { db } from "@/lib/store/db";
import { trackOutsideCalls } from "./track-outside-calls";

type Check =
  { when: "pre_tool" | "post_tool"; call: AdmittedCall & { result?: ToolResult } } | { when: "on_text"; call?: never };

/** Checks the behaviour rules and tells the model what they say. Returns the rules that fired. */
export async function applyRules({ when, call }: Check, { app, log, session, local, chat = log.state }: Context) {
  const { behavior } = app.security;
  if (!behavior || call?.by.type === "channel") return [];
  const { turn, ledger, run } = log.state;
  const { turns } = chat;
  const isOutside = chat.client.kind !== undefined;
  const ofChat = isOutside ? [] : chat.history;
  const history = run ? [...ofChat, ...run.calls.map((step) => ({ ...step, turn: turns }))] : ofChat;
  const checkId = call ? `${call.id}:${when}` : `${turn?.id}:${turn?.rounds}:${when}`;
  const blocks = ({ action }: { action: string }) => when === "pre_tool" && action === "block";

  let rules = ledger.checks.get(checkId)?.rules;
  if (!rules) {
    const target = call && when === "pre_tool" ? targetToStat(behavior, call) : undefined;
    const reported = local?.checks.find((check) => check.when === when);
    const targetExists =
      reported?.targetExists ?? (target === undefined ? undefined : await exists(target, call?.tool.id, session));
    const text = call ? chat.writtenText : (turn?.reply?.text ?? "");
    const tracked = isOutside ? await trackOutsideCalls(behavior, { chat, sessionId: session.id, log }) : undefined;
    const withFacts = call && { ...call, facts: log.state.factsOf(call.id) };
    rules =
      reported?.rules ??
      checkRules(behavior, { when, call: withFacts, text, turn: turns, history, tracked, targetExists });
    if (rules.length > 0) log.add({ type: "rules.fired", data: { checkId, callId: call?.id, targetExists, rules } });
    for (const rule of rules.filter((fired) => !blocks(fired))) {
      const by = { type: "rule", ruleId: rule.ruleId } as const;
      log.add({
        type: "message.injected",
        data: { role: "system", text: ruleNotice(rule), placement: "end", by, about: checkId },
      });
    }
  }
  return rules;
}

/**
 * Whether a file exists. Files outside the working directory count as missing, so that a warning reveals nothing about
 * them.
 */
async function exists(target: string, tool: string | undefined, { id, workdir }: Context["session"]): Promise<boolean> {
  if (tool?.startsWith("workspace.")) {
    return (
      (await db().workspaceFile.count({
        where: { sessionId: id, path: storable(path.posix.join("/", target).slice(1)) },
      })) > 0
    );
  }
  const file = workdir && path.resolve(workdir, target);
  return Boolean(file?.startsWith(workdir + path.sep) && (await stat(file).catch(() => undefined)));
}
