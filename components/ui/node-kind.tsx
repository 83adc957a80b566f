import {
  AlarmClock,
  Braces,
  Flag,
  GitFork,
  Hand,
  Package,
  Play,
  Repeat,
  ShieldAlert,
  Split,
  Webhook,
  Wrench,
  Zap,
} from "lucide-react";
import { cn } from "./cn";
import { tones } from "./tones";

/** One icon for each kind of node. Its colour is the tone of the same name. */
export const nodeKinds = {
  event: { label: "Event", icon: Zap },
  hook: { label: "Hook", icon: Webhook },
  action: { label: "Action", icon: Play },
  tool: { label: "Tool", icon: Wrench },
  pack: { label: "Pack", icon: Package },
  trigger: { label: "Trigger", icon: AlarmClock },
  template: { label: "Template", icon: Braces },
  loop: { label: "Loop", icon: Repeat },
  parallel: { label: "Parallel group", icon: GitFork },
  condition: { label: "Condition", icon: Split },
  approval: { label: "Approval", icon: Hand },
  failure: { label: "Steps", icon: ShieldAlert },
  end: { label: "Pipeline", icon: Flag },
};

export type NodeKind = keyof typeof nodeKinds;

export function NodeIcon({ kind, className }: { kind: NodeKind; className?: string }) {
  const { icon: Icon } = nodeKinds[kind];
  return <Icon className={cn(tones[kind].text, className)} />;
}
