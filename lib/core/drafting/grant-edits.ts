import { findModule } from "@/lib/core/catalog/modules";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { SluiceError } from "@/lib/core/errors";
import { covers } from "@/lib/core/rules/capability-gates";
import type { App } from "@/lib/core/spec/app";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { addToList } from "@/lib/core/spec/graph/access";
import { allHooksOf } from "@/lib/core/spec/graph/placed-hooks";
import { destinationOf, stepsOf } from "@/lib/core/spec/hooks/steps";
import { quoted } from "@/lib/core/spec/reader/nearest";

/** Stops the app's capabilities from asking about one tool. They go on asking about every other that they did. */
export function editsToGrant(app: App, tool: ToolDeclaration): Edit[] {
  const { approve = [], grant = [] } = app.tools.capabilities ?? {};
  const removals = [...approve.entries()].toReversed().flatMap(([index, entry]): Edit[] => {
    if (!covers(entry, tool)) return [];
    const path = ["tools", "capabilities", "approve", index];
    const actions = entry.actions.length > 0 ? entry.actions : actionsOf(entry.module);
    if (!actions || actions.some((action) => /[*|]/.test(action))) {
      const lists = `\`tools.capabilities.approve\` asks about ${quoted(tool.id)} along with other tools of ${quoted(entry.module)}`;
      throw new SluiceError("conflict", `${lists}. List those tools by name there, and then try again.`);
    }
    const others = actions.filter((action) => !covers({ ...entry, actions: [action] }, tool));
    return [others.length > 0 ? { type: "set", path: [...path, "actions"], value: others } : { type: "remove", path }];
  });
  const needsGrant = !tool.runByClient && !grant.some((entry) => covers(entry, tool));
  return needsGrant ? [...removals, addToList("grant", tool)] : removals;
}

function actionsOf(moduleId: string): string[] | undefined {
  const tools = moduleId === "mcp" ? undefined : findModule(moduleId)?.tools;
  return tools?.map(({ id }) => splitToolId(id).action);
}

/** The id of a hook whose action calls the tool, if there is one. */
export function hookCalling(app: App, tool: ToolDeclaration): string | undefined {
  const hooks = allHooksOf(app);
  return hooks.find(({ action }) => stepsOf(action).some((step) => findTool([tool], destinationOf(step) ?? "")))?.id;
}
