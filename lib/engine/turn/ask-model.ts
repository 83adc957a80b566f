import { isSluiceError } from "@/lib/core/errors";
import type { ViewMessage } from "@/lib/core/events/model-view";
import type { Turn } from "@/lib/core/events/turn";
import type { EventData, Failure } from "@/lib/core/events/types";
import { describeRules } from "@/lib/core/rules/behavior/describe-rules";
import { offeredTools } from "@/lib/core/rules/capability-gates";
import { redactorOf } from "@/lib/core/secrets/redactor";
import { type Context, windowOf } from "@/lib/engine/context/context";
import { moduleContext } from "@/lib/engine/context/module-context";
import { redactingReply } from "@/lib/engine/middleware/mask-secrets";
import { withMiddleware } from "@/lib/engine/middleware/model-middleware";
import { noteInSpan } from "@/lib/host/tracing";
import type { ModelOutcome } from "@/lib/models/model";
import { moduleImplementations } from "@/lib/modules/modules";
import { listen } from "@/lib/store/live";
import { LiveDraft } from "./live-draft";

/** Each retry after a context overflow halves the number of messages kept, so a few retries reach the minimum. */
const overflowRetries = 3;

/** Returns the function that asks the model once and records its reply or its failure. */
export function modelAsker(turn: Turn, context: Context): () => Promise<void> {
  const { app, agent, log, secrets, session, signal } = context;
  const tools = offeredTools(app, agent, context.tools);

  const ask = async () => {
    const began = performance.now();
    const ms = () => Math.round(performance.now() - began);
    const fail = (error: Failure, next: EventData["model.failed"]["next"]) =>
      log.add({ type: "model.failed", data: { turnId: turn.id, error: secrets.conceal(error), next, ms: ms() } });
    const draft = new LiveDraft(log.id);

    const stopListening = await listen(log.id, (update) => update.type === "joined" && draft.repeat());
    let outcome: ModelOutcome;
    let written: LiveDraft["soFar"];
    try {
      const model = await context.model();
      noteInSpan(model.attributes);
      const askThroughMiddleware = withMiddleware(app.runtime.middleware, session, model.ask);
      outcome = await redactingReply(
        redactorOf(app),
        askThroughMiddleware,
      )({
        system: await systemPrompt(context),
        messages: await messagesFor(log.state.view.messages, context),
        tools,
        signal,
        onDelta: (channel, text) => draft.add(model.name, channel, text),
        onRetry(error, next) {
          fail(error, next);
          // If this commit fails, so does the next, which is awaited.
          draft
            .discard()
            .then(() => log.commit())
            .catch(() => {});
        },
      });
    } catch (error) {
      if (!isSluiceError(error)) throw error;
      return void fail({ code: "not_set_up", message: error.message }, "fail");
    } finally {
      stopListening();
      written = draft.soFar;
      await draft.discard();
    }

    context.workerSignal.throwIfAborted();
    if (outcome.type === "replied") {
      const data = { ...secrets.conceal(outcome.reply), turnId: turn.id, ms: ms(), window: await windowOf(context) };
      log.add({ type: "model.replied", data });
    } else if (outcome.type === "aborted" && written) {
      log.add({ type: "model.stopped", data: { ...secrets.conceal(written), turnId: turn.id } });
    } else if (outcome.type === "failed") {
      const overflows = outcome.error.code === "context_overflow" && turn.overflows < overflowRetries;
      fail(outcome.error, overflows ? "compact" : "fail");
    }
  };
  return () => log.commitDuring(ask);
}

async function systemPrompt(context: Context): Promise<string> {
  const { app, agent, log, secrets } = context;
  const sections = [
    await secrets.fillText(agent.system_prompt),
    context.session.instructions,
    app.security.behavior && describeRules(app.security.behavior),
  ];
  for (const { id, instructions, prompt } of moduleImplementations) {
    const isUsed =
      id in app.tools.modules && (agent.modules.length === 0 || agent.modules.some(({ module }) => module === id));
    if (instructions && isUsed) sections.push(instructions(await moduleContext(id, context)));
    if (prompt && isUsed) {
      await log.writesVisible;
      sections.push(await prompt(await moduleContext(id, context)));
    }
  }
  for (const parts of log.state.view.systemNotes.values()) sections.push(await secrets.fillParts(parts));
  return sections.filter(Boolean).join("\n\n");
}

async function messagesFor(messages: ViewMessage[], { secrets }: Context): Promise<ViewMessage[]> {
  if (!messages.some(({ parts }) => parts)) return [...messages];
  return Promise.all(
    messages.map(async (message) =>
      message.parts ? { ...message, text: await secrets.fillParts(message.parts) } : message,
    ),
  );
}
