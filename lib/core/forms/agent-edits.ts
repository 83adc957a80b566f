import type { App } from "@/lib/core/spec/app";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";

/** Updates every reference to an agent to its new id or, if there is none, removes the references. */
export function followAgent({ runtime, agents }: App, id: string, next: string | undefined): Edit[] {
  const mentions = agents.flatMap(({ delegate_to }, index) =>
    delegate_to.flatMap((other, place) => (other === id ? [["agents", index, "delegate_to", place]] : [])),
  );
  if (runtime.entry_agent === id) mentions.push(["runtime", "entry_agent"]);
  return mentions.reverse().map((path) => (next ? { type: "set", path, value: next } : { type: "remove", path }));
}
