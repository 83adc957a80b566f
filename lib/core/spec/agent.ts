import { z } from "zod";
import { brainSchema } from "./brain";
import { field } from "./field";
import { hooksSchema } from "./hooks/hook";
import { withSpellings } from "./spelling";
import { spellOutToolList, withCanonicalNames } from "./spellings/tool-lists";

const agentModule = withSpellings(
  z.strictObject({
    module: field("Module", "A module of `tools.modules`.", z.string().min(1)),
    actions: field("Actions", "All of them when empty.", z.array(z.string()).default([]), { aliases: ["tools"] }),
  }),
  { finish: withCanonicalNames },
);

const agentModules = withSpellings(z.array(agentModule), { reshape: spellOutToolList });

export const agentSchema = withSpellings(
  z.strictObject({
    id: field("Id", "Names the agent in the app and in traces.", z.string().min(1)),
    role: field("Role", "Such as `assistant`, `coordinator`, `specialist` or `worker`.", z.string().default("worker")),
    brain: field("Model", "The model that the agent runs on.", brainSchema),
    system_prompt: field(
      "System prompt",
      "The instructions that the agent gets in every turn.",
      z.string().default(""),
      {
        aliases: ["prompt"],
        holds: "prose",
      },
    ),
    modules: field("Modules", "What the agent may use. Empty means every module.", agentModules.default([])),
    hooks: field("Hooks", "Hooks for this agent alone.", hooksSchema.default([])),
    specialty: field("Specialty", "What other agents are told that this one is good at.", z.string().optional()),
    delegate_to: field("Delegates to", "The agents that this one may start.", z.array(z.string()).default([])),
    max_tool_iterations: field(
      "Max rounds",
      "Overrides `runtime.max_turns` for this agent.",
      z.int().positive().optional(),
    ),
  }),
  { ignored: ["plan_first", "name", "description"], unsupported: ["context", "pool", "skills", "capabilities"] },
);

export type Agent = z.output<typeof agentSchema>;
