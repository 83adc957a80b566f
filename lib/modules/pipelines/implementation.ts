import { pipelines } from "@/lib/core/catalog/pipelines";
import { contactTools } from "@/lib/modules/contact/contact-tools";
import { implementModule } from "@/lib/modules/module";
import { agentTools } from "./agent-tools";
import { runTools } from "./run-tools";

export const implementation = implementModule(pipelines, { tools: [...runTools, ...agentTools, ...contactTools] });
