import { z } from "zod";
import { risks } from "@/lib/core/catalog/tool";
import { field } from "./field";
import { withSpellings } from "./spelling";
import { spellOutToolList, withCanonicalNames, withModuleIds } from "./spellings/tool-lists";

const entry = z.strictObject({
  module: field("Module", "A module's id. `mcp` covers every MCP server.", z.string().min(1)),
  actions: field("Actions", "All of them when empty.", z.array(z.string().min(1)).default([]), { aliases: ["tools"] }),
  reason: field("Reason", "Shown with the refusal or the request.", z.string().optional()),
});

const entries = withSpellings(z.array(withSpellings(entry, { finish: withCanonicalNames })), {
  reshape: spellOutToolList,
}).default([]);
const moduleIds = withSpellings(z.array(z.string()), { finish: withModuleIds });

export const capabilitiesSchema = withSpellings(
  z.strictObject({
    default_policy: field(
      "Default policy",
      "For a tool that no list names: `auto` runs it, `approve` asks a person and `block` refuses it.",
      z.enum(["auto", "approve", "block"]).default("approve"),
    ),
    max_risk_level: field(
      "Highest risk",
      "A riskier tool is refused unless `grant` or `approve` names it.",
      z.enum(risks).default("medium"),
    ),
    grant: field("Allow", "Tools that run without asking.", entries),
    approve: field("Ask", "Tools that wait for a person. This wins over `grant`.", entries),
    deny: field("Deny", "Tools that never run. This wins over the other lists.", entries),
    hidden_actions: field("Hidden tools", "Tools that hooks may call and the model may not.", entries),
    hidden_modules: field("Hidden modules", "Modules for hooks alone.", moduleIds.default([])),
    approval_timeout: field(
      "Approval timeout",
      "Seconds after which an unanswered request is denied.",
      z.number().positive().max(3600).default(300),
    ),
    rate_limits: field(
      "Rate limits",
      "Calls a minute, by `module.action`, by `module` for its total, or by `*` for each tool. 0 is no limit.",
      z.record(z.string(), z.int()).default({}),
    ),
  }),
  { unknownKeys: "error", unsupported: ["max_data_classification"] },
);

export type CapabilityEntry = z.output<typeof entry>;
