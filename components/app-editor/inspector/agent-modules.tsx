"use client";

import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { type ControlProps, useForm } from "@/components/forms/form-context";
import { Group } from "@/components/forms/labelled";
import { Problems } from "@/components/forms/problems";
import { Switch } from "@/components/ui/switch";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { addTool, removeTool } from "@/lib/core/forms/permissions";
import { covers } from "@/lib/core/rules/capability-gates";
import type { Agent } from "@/lib/core/spec/agent";

export function toolsByModule(tools: ToolDeclaration[]): [string, ToolDeclaration[]][] {
  const moduleOf = ({ id }: ToolDeclaration) => splitToolId(id).module;
  return [...new Set(tools.map(moduleOf))].map((module) => [module, tools.filter((tool) => moduleOf(tool) === module)]);
}

export function AgentModules({ agent, field, path }: ControlProps & { agent: Agent }) {
  const form = useForm();
  const tools = useAppEditor((state) => state.tools);
  const isLimited = agent.modules.length > 0;
  const groups = toolsByModule(tools);
  const usable = tools.filter((tool) => agent.modules.some((entry) => covers(entry, tool)));
  const description = isLimited ? "It may use the tools that are ticked." : "It may use all of the app's modules.";

  const toggle = (tool: ToolDeclaration) =>
    form.edit(
      usable.includes(tool) ? removeTool(path, agent.modules, tool, tools) : addTool(path, agent.modules, tool),
    );

  const limit = (
    <label htmlFor={`limit-${path[1]}`} className="flex shrink-0 items-center gap-2 text-muted">
      Only some
      <Switch
        id={`limit-${path[1]}`}
        checked={isLimited}
        disabled={!isLimited && groups.length === 0}
        onCheckedChange={(isOn) => form.set(path, isOn ? groups.map(([module]) => module) : undefined)}
      />
    </label>
  );

  return (
    <Group field={{ ...field, description }} path={path} action={limit}>
      {isLimited &&
        groups.map(([module, own]) => (
          <div key={module} className="flex gap-3 border-t pt-1.5">
            <p className="w-24 shrink-0 truncate font-mono text-xs/5">{module}</p>
            <div className="flex flex-wrap gap-x-4 gap-y-1">
              {own.map((tool) => (
                <label key={tool.id} className="flex items-center gap-1.5">
                  <input
                    type="checkbox"
                    aria-label={tool.id}
                    className="accent-accent"
                    checked={usable.includes(tool)}
                    // An empty list would mean every module.
                    disabled={usable.length === 1 && usable.includes(tool)}
                    onChange={() => toggle(tool)}
                  />
                  {splitToolId(tool.id).action}
                </label>
              ))}
            </div>
          </div>
        ))}
      <Problems path={path} />
    </Group>
  );
}
