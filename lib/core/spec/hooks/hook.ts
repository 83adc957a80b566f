import { z } from "zod";
import type { JsonObject } from "@/lib/core/json";
import { field } from "@/lib/core/spec/field";
import { withSpellings } from "@/lib/core/spec/spelling";
import { type Action, actionSchema } from "./actions";
import { conditionSchema } from "./conditions";
import { hookEventNames, hookEvents } from "./events";

const event = withSpellings(z.enum(hookEventNames), {
  noun: "event",
  synonyms: Object.fromEntries(
    hookEventNames.flatMap((name) => (hookEvents[name].aliases ?? []).map((alias) => [alias, name])),
  ),
});

export const hookSchema = z.strictObject({
  id: field("Id", "Names the hook in traces, and keys its cooldown and count.", z.string().min(1)),
  on: field("Event", "When the hook is considered.", event.default("turn_end"), {
    aliases: ["event", "true"],
  }),
  condition: field("Condition", "What must hold for it to fire.", conditionSchema.default({ type: "always" })),
  action: field("Action", "What it does.", actionSchema),
  priority: field("Priority", "Lower runs first; ties go by the order in the file.", z.int().default(100)),
  cooldown: field("Cooldown", "Seconds that must pass between fires, across the app.", z.number().min(0).default(0)),
  max_fires: field(
    "Max fires",
    "How often it may ever fire, across the app. 0 is no limit.",
    z.int().min(0).default(0),
  ),
  timeout: field("Timeout", "Seconds that each action may take; 60 unless set.", z.number().positive().optional()),
  enabled: field("Enabled", "A hook that is off stays in the file and never fires.", z.boolean().default(true)),
  mode: field(
    "Mode",
    "In `watch` it records what it would have done, and does nothing.",
    z.enum(["enforce", "watch"]).default("enforce"),
  ),
  tags: field("Tags", "Labels of your own.", z.array(z.string()).default([])),
});

export const hooksSchema = withSpellings(z.array(hookSchema), { unknownKeys: "error" });

export type Hook = z.output<typeof hookSchema> & {
  /** The hook comes from a required pack, so no other hook's rewrite may run after it. */
  required?: boolean;
};

/** An action that isn't a chain. */
export type Step = Exclude<Action, { type: "chain" }> & {
  /** The original text of each parameter whose parsed value prints differently, such as `3.10` or `007`. */
  typed?: JsonObject;
};

export { destinationOf, stepsOf } from "./steps";
