import { z } from "zod";
import { authenticate } from "@/app/api/authenticate";
import { appParams as params } from "@/app/api/id-params";
import { readJson } from "@/app/api/read-body";
import { openRoute } from "@/app/api/route-handler";
import { failureOf, parseInput } from "@/app/failure";
import { claudeCodeEventNames, hookEventSchema } from "@/lib/core/clients/claude-code-event";
import { isSluiceError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { answerClaudeCode, denial, failSafeOutput } from "@/lib/services/outside-agents/claude-code";

const envelope = z.looseObject({ hook_event_name: z.string() });

export const POST = openRoute(async (request, context) => {
  const { appId } = parseInput(params, await context.params);
  const actor = authenticate(request, appId);
  // A stranger's body is not read. After a fault it is, to learn whether a call waits on the answer.
  await actor.catch((error) => (isSluiceError(error) ? Promise.reject(error) : undefined));
  const body = parseInput(envelope, await readJson(request, limits.resultBytes));
  if (!claudeCodeEventNames.some((name) => name === body.hook_event_name)) return {};

  try {
    return await answerClaudeCode(await actor, appId, parseInput(hookEventSchema, body));
  } catch (error) {
    if (isSluiceError(error) && error.code === "not_found") throw error;
    // On any status but 2xx, Claude Code runs the call, or shows its model the output as it is.
    if (body.hook_event_name === "PreToolUse") {
      return denial(`Sluice could not check this call, so it was not run. ${(await failureOf(error)).message}`);
    }
    const output = body.hook_event_name === "PostToolUse" ? (body.tool_response as Json | undefined) : undefined;
    const answer = output === undefined ? undefined : await failSafeOutput(actor, appId, output);
    if (!answer) throw error;
    return { ...answer, systemMessage: `Sluice ran no hooks on this result. ${(await failureOf(error)).message}` };
  }
});
