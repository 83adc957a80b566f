import { z } from "zod";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { checkAnswer } from "@/lib/core/drafting/from-words/check-answer";
import { describeRequest, redactorForModel } from "@/lib/core/drafting/from-words/describe-request";
import { draftingInstructions } from "@/lib/core/drafting/from-words/instructions";
import type { ProposedDraft } from "@/lib/core/drafting/proposed-draft";
import { SluiceError } from "@/lib/core/errors";
import type { ModelMessage } from "@/lib/core/events/model";
import { limits } from "@/lib/core/limits";
import type { App } from "@/lib/core/spec/app";
import { excerpt } from "@/lib/core/text";
import { meterFor } from "@/lib/engine/usage/meter-for";
import { brainOf } from "@/lib/models/choose-brain";
import { defaultModel } from "@/lib/models/default-model";
import { openModel } from "@/lib/models/open-model";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { listRecordedCalls } from "@/lib/services/apps/recorded-calls";
import { draftSourceOf } from "./draft-source";
import { draftsMatching, type WordsForApp } from "./matching-drafts";

export const requestInWords = z
  .string()
  .trim()
  .min(1, "Say what the hook should do.")
  .max(limits.draftRequestLength, `Say it in ${limits.draftRequestLength} characters or fewer.`);

const mostProblemsShown = 10;

/** Has the default model write a hook and its tests. Only a draft that is valid and passes them is returned. */
export async function draftFromWords(actor: Actor, words: WordsForApp, signal: AbortSignal): Promise<ProposedDraft> {
  requireAdmin(actor, "draft hooks");
  const { appId, request } = words;
  const { app, source, base } = await draftSourceOf(actor, appId);
  const ask = await openDefaultModel(actor, app, words);
  const { calls } = await listRecordedCalls(actor, appId);
  const messages: ModelMessage[] = [
    { role: "user", text: describeRequest(request, app, allToolsOf(app, source.lists), calls) },
  ];
  const system = draftingInstructions();

  for (let tries = 1; ; tries++) {
    const outcome = await ask({ system, messages, tools: [], signal, onDelta() {}, onRetry() {} });
    if (outcome.type === "aborted") throw new SluiceError("invalid", "The request for a draft was cancelled.");
    if (outcome.type === "failed") throw new SluiceError("invalid", `The model failed. ${outcome.error.message}`);

    const { text, reasoning, echo } = outcome.reply;
    const answer = checkAnswer(source, text);
    if (answer.type === "valid") return { appId, title: excerpt(request), yaml: answer.yaml, base };
    if (answer.type === "impossible") {
      throw new SluiceError("invalid", `The model says that no hook can do this: ${excerpt(answer.reason, 500)}`);
    }
    // A problem can quote the app's other hooks.
    const problems = redactorForModel(app).redact(answer.problems.slice(0, mostProblemsShown));
    if (tries === limits.draftTries) {
      const advice = `Say it another way, or add the hook by hand. What was wrong last: ${excerpt(problems[0] ?? "", 400)}`;
      throw new SluiceError("invalid", `The model wrote no valid hook in ${tries} tries. ${advice}`);
    }
    messages.push(
      { role: "assistant", text: text || "(no answer)", reasoning, echo, calls: [] },
      { role: "user", text: `Sluice checked that. Fix these, and answer again in full:\n- ${problems.join("\n- ")}` },
    );
  }
}

async function openDefaultModel(actor: Actor, app: App, words: WordsForApp) {
  const saved = await defaultModel.read();
  if (!saved || saved.provider === "demo") {
    const why = saved ? "The default model is the demo model, which can't write hooks." : "No default model is set.";
    const titles = (await draftsMatching(actor, words)).map(({ title }) => title);
    const others = titles.length > 0 ? `\nThese recipes and packs match your words: ${titles.join(", ")}.` : "";
    throw new SluiceError("not_set_up", `${why} Choose one under Settings > Default model.${others}`);
  }
  const { ask } = await openModel({
    brain: brainOf(saved),
    choice: null,
    appId: words.appId,
    userId: actor.id,
    meter: meterFor(app, actor.id),
    // The default model's settings have no placeholders.
    fill: async (text) => text,
  });
  return ask;
}
