import { usualOutsideTools } from "@/lib/core/agents/outside-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { type JsonObject, jsonText, mapText } from "@/lib/core/json";
import { Redactor } from "@/lib/core/secrets/redactor";
import type { App } from "@/lib/core/spec/app";
import { allHookIdsOf } from "@/lib/core/spec/hooks/identity";
import { excerpt, isLongerThan } from "@/lib/core/text";
import { signatureOf } from "./instructions";

const most = { tools: 200, calls: 40, textBytes: 200, callBytes: 2000 };

interface RecordedCall {
  tool: string;
  params: JsonObject;
}

/** Redacts by the built-in formats and the app's own patterns, whether or not the app has turned redaction on. */
export function redactorForModel({ security }: App): Redactor {
  return new Redactor({ patterns: security.redact_secrets?.patterns });
}

/**
 * The message that asks the model for a hook: the user's words, then what it must know of the app. The app's text and
 * the calls' results are left out, since either may hold secrets and neither is needed.
 */
export function describeRequest(request: string, app: App, tools: ToolDeclaration[], calls: RecordedCall[]): string {
  const redactor = redactorForModel(app);
  // Redacted before they are cut, since half a key no longer looks like one.
  const recent = calls
    .map(({ tool, params }) => mapText(redactor.redact({ tool, params }), (text) => excerpt(text, most.textBytes)))
    .filter((call) => !isLongerThan(jsonText(call), most.callBytes));
  const isForOutsideAgents = app.agents.length === 0;
  // An outside agent's tools are recorded under the catalog's ids and fields where it has them.
  const outsideIds = isForOutsideAgents ? new Set(usualOutsideTools().map(({ id }) => id)) : [];
  const facts = {
    testCaller: isForOutsideAgents ? "outside_agent" : "agent",
    tools: [...outsideIds, ...tools.map(signatureOf)].slice(0, most.tools),
    hookIdsInUse: allHookIdsOf(app),
    recentCalls: recent.slice(0, most.calls),
  };
  return `${request}\n\nThe app, as data:\n${jsonText(facts)}`;
}
