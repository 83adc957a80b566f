import { createAgent } from "@/lib/core/catalog/agent-tools";
import { findTool } from "@/lib/core/catalog/toolbox";
import { asText, valueAt } from "@/lib/core/json";
import { eachOutput } from "./run-outputs";
import type { Block, StepNode } from "./run-tree";

/** The chats that a run's `create_agent` steps have made, so that later steps can give them by name. */
export class CreatedChats {
  private readonly byBlock = new Map<Block, Map<string, string>>();
  private readonly latest = new Map<string, string>();

  /** Records the chat of a step that has succeeded. */
  note({ written, state, block }: StepNode): void {
    for (const { step, output } of eachOutput([written], (id) => (id === state.id ? state.output : undefined))) {
      if (!findTool([createAgent], step.toolName ?? "")) continue;
      const [name, id] = [valueAt(output, ["name"]), valueAt(output, ["id"])];
      if (typeof id !== "string") continue;
      const key = folded(asText(name ?? ""));
      this.byBlock.set(block, (this.byBlock.get(block) ?? new Map()).set(key, id));
      this.latest.set(key, id);
    }
  }

  /** Items that run in parallel may each create a chat with the same name, so the nearest one is meant. */
  find(name: string, block: Block | undefined): string | undefined {
    if (!block) return this.latest.get(folded(name));
    return this.byBlock.get(block)?.get(folded(name)) ?? this.find(name, block.outer);
  }
}

function folded(name: string): string {
  return name.normalize("NFC").toLowerCase();
}
