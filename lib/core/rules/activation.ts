import { asText, type Json, type JsonObject, valueAt } from "@/lib/core/json";
import type { Activation } from "@/lib/core/spec/channel";
import { parsePath } from "@/lib/core/template/parse";
import { Renderer } from "@/lib/core/template/render";

/** What an activation's fields and templates read: `event`, and each prepared result by its name. */
export type ActivationValues = JsonObject;

/** A template renderer whose placeholders read an incoming event and its prepared results. */
export function rendererFor(facts: ActivationValues): Renderer {
  return new Renderer({ roots: Object.keys(facts), read: (path) => valueAt(facts, path) });
}

/** Whether an incoming event meets every test of the activation's `filter`. */
export function passesFilter({ filter }: Activation, facts: ActivationValues): boolean {
  return filter.every(({ field, equals, not_equals, contains, gt, lt }) => {
    const value = valueAt(facts, parsePath(field));
    const number =
      typeof value === "number" || (typeof value === "string" && value.trim()) ? Number(value) : Number.NaN;
    return (
      (equals === undefined || isSame(value, equals)) &&
      (not_equals === undefined || !isSame(value, not_equals)) &&
      (contains === undefined || holds(value, contains)) &&
      (gt === undefined || number > gt) &&
      (lt === undefined || number < lt)
    );
  });
}

/** The id of the agent that the activation's `route` picks for an event, or else the activation's own `agent`. */
export function routedAgent({ route, agent }: Activation, facts: ActivationValues): string | undefined {
  if (!route) return agent;
  const value = valueAt(facts, parsePath(route.field));
  const rule =
    route.rules.find(({ match }) => match !== undefined && isSame(value, match)) ??
    route.rules.find((each) => each.default);
  return (rule && agentOfRule(rule)) ?? agent;
}

export function agentOfRule(rule: { agent?: string; default?: Json }): string | undefined {
  return rule.agent ?? (typeof rule.default === "string" ? rule.default : undefined);
}

/**
 * Events with the same key share a chat. An event that lacks a part of its key gets a chat of its own, so that
 * unrelated senders never share one.
 */
export function chatKeyOf({ session }: Activation, facts: ActivationValues): string | undefined {
  if (session === "per_event") return undefined;
  const render = rendererFor(facts);
  const key = render.text(session, []);
  return render.missing.length > 0 || key === "" ? undefined : key;
}

/** A form sends every value as text, so `5` is `"5"`. */
function isSame(value: Json | undefined, wanted: Json): boolean {
  return value !== undefined && asText(value) === asText(wanted);
}

function holds(value: Json | undefined, wanted: Json): boolean {
  if (Array.isArray(value)) return value.some((item) => isSame(item, wanted));
  return typeof value === "string" && value.includes(asText(wanted));
}
