import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { z } from "zod";
import { Causes } from "@/lib/core/audit/causes";
import { idOf } from "@/lib/core/audit/waterfall";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import { draftRule } from "@/lib/core/drafting/draft-rule";
import { judgedCallOf, type LoggedCall } from "@/lib/core/drafting/judged-call";
import type { ProposedDraft, RuleOptions } from "@/lib/core/drafting/proposed-draft";
import { ruleChoices } from "@/lib/core/drafting/rule-choices";
import { SluiceError } from "@/lib/core/errors";
import { type RecordedCall, Recording } from "@/lib/core/simulation/backtest/recording";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { readRecordedHistory } from "@/lib/services/apps/backtest";
import { draftSourceOf } from "@/lib/services/drafts/draft-source";
import { streamOfApp } from "@/lib/store/apps/app-history";
import { db } from "@/lib/store/db";
import { eachEvent } from "@/lib/store/log/streams";
import type { entryPlace } from "./entries";

export const ruleQuery = z.object({ effect: z.enum(["block", "ask", "allow"]) });
export const ruleRequest = ruleQuery.extend({ breadth: z.string().max(4000).optional() });

type Place = z.output<typeof entryPlace>;

/** The breadths that a rule about the call at `place` could have, each with the number of past calls that it catches. */
export async function listRuleOptions(
  actor: Actor,
  place: Place,
  { effect }: z.output<typeof ruleQuery>,
): Promise<RuleOptions> {
  const { appId, app, tools, logged } = await callWithApp(actor, place);
  const { choices, usual, note = null } = ruleChoices(app, tools, logged, effect);
  const { occurrences, isPartial } = await readRecordedHistory(appId, tools);
  const counts = choices.map((choice) => ({ choice, catches: 0 }));
  let calls = 0;
  for (const occurrence of occurrences) {
    if (occurrence.type !== "asked") continue;
    const call = judgedCallOf(occurrence, tools);
    for (const count of counts) if (call && count.choice.catches(call)) count.catches++;
    if (++calls % 200 === 0) await yieldToEventLoop();
  }
  const breadths = counts.map(({ choice: { breadth }, catches }) => ({
    id: breadth.id,
    label: breadth.label,
    catches,
  }));
  return { breadths, default: usual?.breadth.id ?? null, note, calls, isPartial };
}

/** Drafts a rule from the call at `place`, on the app's current version. It saves nothing. */
export async function draftRuleFromCall(
  actor: Actor,
  place: Place,
  { effect, breadth }: z.output<typeof ruleRequest>,
): Promise<ProposedDraft> {
  const { appId, base, source, logged } = await callWithApp(actor, place);
  return { appId, ...draftRule(source, logged, effect, breadth), base };
}

async function callWithApp(actor: Actor, { streamId, seq }: Place) {
  requireAdmin(actor, "draft rules");
  const stream = await streamOfApp(streamId);
  if (!stream) throw noSuchCall();
  const { appId } = stream;
  const { app, source, base } = await draftSourceOf(actor, appId);
  const tools = allToolsOf(app, source.lists);
  const logged = await callAt({ streamId, seq }, new Recording(streamId, stream.agentId, tools, stream));
  return { appId, base, source, app, tools, logged };
}

/** The call that an event is about. For a hook's or an approval's event, that is the call which led to it. */
async function callAt({ streamId, seq }: Place, recording: Recording) {
  const causes = new Causes();
  const calls = new Map<string, LoggedCall & { call: RecordedCall }>();
  let callId: string | undefined;
  for await (const event of eachEvent(db(), streamId)) {
    causes.apply(event);
    recording.read(event);
    for (const occurrence of recording.occurrences.splice(0)) {
      if (occurrence.type === "asked" && "callId" in event.data) calls.set(event.data.callId ?? "", occurrence);
    }
    if (event.seq === seq) {
      const id = idOf(event) ?? "";
      callId = /^(call|approval)\./.test(event.type) ? id : causes.rootOf(id);
    }
    // The call is read to its end, where a refusal says who refused it.
    const { refusal, result } = (callId && calls.get(callId)?.call) || {};
    if (refusal || result) break;
  }
  if (callId === undefined) throw noSuchCall();
  const asked = calls.get(callId);
  if (asked) return asked;
  throw new SluiceError(
    "conflict",
    "This entry is not about a call that hooks see. Pick a call that an agent, a channel or a pipeline's step made.",
  );
}

function noSuchCall(): SluiceError {
  return new SluiceError("not_found", "There is no such entry in a chat or run of an app. It may have been deleted.");
}
