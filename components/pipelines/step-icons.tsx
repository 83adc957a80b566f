import {
  Bell,
  Bot,
  BotMessageSquare,
  CalendarClock,
  CalendarX,
  Image,
  ImagePlus,
  type LucideIcon,
  MessagesSquare,
  Paperclip,
  Phone,
} from "lucide-react";
import { cn } from "@/components/ui/cn";
import { type NodeKind, nodeKinds } from "@/components/ui/node-kind";
import { tones } from "@/components/ui/tones";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { type PipelineStep, stepKindOf } from "@/lib/core/spec/pipeline/step";
import { toolOfStep } from "@/lib/core/spec/pipeline-graph/read-unchecked";

const icons = new Map<string | undefined, LucideIcon>([
  ["read_agent_output", MessagesSquare],
  ["create_agent", Bot],
  ["send_instructions_to_agent", BotMessageSquare],
  ["notify_user", Bell],
  ["call_user", Phone],
  ["send_file_to_user", Paperclip],
  ["send_image_to_user", Image],
  ["generate_image", ImagePlus],
  ["list_schedules", CalendarClock],
  ["cancel_schedule", CalendarX],
]);

/** Only the pipeline tools have icons of their own. */
export function iconOfTool(tool: ToolDeclaration | undefined): LucideIcon | undefined {
  return icons.get(tool?.shortName);
}

export function nodeKindOf(step: PipelineStep): NodeKind {
  const kind = stepKindOf(step);
  return kind === "forEach" ? "loop" : kind;
}

export function StepIcon({ step }: { step: PipelineStep }) {
  const kind = nodeKindOf(step);
  const Icon = iconOfTool(toolOfStep(step)) ?? nodeKinds[kind].icon;
  return (
    <span className={cn("grid size-6 shrink-0 place-items-center rounded", tones[kind].tint)}>
      <Icon className="size-3.5!" />
    </span>
  );
}
