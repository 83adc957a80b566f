import { Bot, Copy, PackagePlus, Plus, Power, Replace, ShieldCheck, Wrench, Zap } from "lucide-react";
import type { Command } from "@/components/canvas/commands";
import { deleteCommand, orderCommands } from "@/components/canvas/common-commands";
import { grantTool } from "@/lib/core/spec/graph/access";
import { copyAction, moveAction, removeAction } from "@/lib/core/spec/graph/action-gestures";
import type { GestureResult } from "@/lib/core/spec/graph/gesture-result";
import { duplicateHook, removeHook, switchHook } from "@/lib/core/spec/graph/hook-gestures";
import type { ActionNode, GraphNode, HookNode, ToolNode } from "@/lib/core/spec/graph/hook-graph";
import { removePack } from "@/lib/core/spec/graph/pack-gestures";
import { placeHook } from "@/lib/core/spec/graph/place-hook";
import { agentsOf } from "@/lib/core/spec/graph/placed-hooks";
import type { PlacedPack } from "@/lib/core/spec/graph/placed-packs";
import type { Editing } from "./editing";
import { askAgent, askDestination, askEvent, askNextAction, askReplacement, buildHook } from "./questions";

/** `moveToPack` is unset where hooks can't move into a pack, as in a pack itself. */
export function commandsOf(editing: Editing, node: GraphNode, moveToPack?: (hookId: string) => void): Command[] {
  switch (node.kind) {
    case "event":
      return [
        { label: "Add a hook…", icon: Plus, shortcut: "A", run: () => buildHook(editing, { event: node.event }) },
      ];
    case "hook":
      return hookCommands(editing, node, moveToPack);
    case "action":
      return actionCommands(editing, node);
    case "tool":
      return toolCommands(editing, node);
  }
}

function hookCommands(editing: Editing, node: HookNode, moveToPack?: (hookId: string) => void): Command[] {
  const { app, make } = editing;
  const { hook, index, parent } = node;
  const hasChoiceOfAgent = app.agents.length > 1 || node.agent;
  return [
    { label: "Add an action…", icon: Plus, shortcut: "A", run: () => askNextAction(editing, node) },
    { label: "Change the event…", icon: Zap, shortcut: "E", run: () => askEvent(editing, node) },
    ...(hasChoiceOfAgent ? [{ label: "Choose the agent…", icon: Bot, run: () => askAgent(editing, node) }] : []),
    ...orderCommands(index, parent.hooks.length, (to) => make(() => placeHook(app, node, hook.on, to))),
    { label: "Duplicate", icon: Copy, shortcut: "D", run: () => make(() => duplicateHook(app, node)) },
    {
      label: `Switch ${hook.enabled ? "off" : "on"}`,
      icon: Power,
      shortcut: "O",
      run: () => make(() => switchHook(node)),
    },
    // A pack's hooks are for every agent.
    ...(moveToPack && !node.agent
      ? [{ label: "Move into a new pack…", icon: PackagePlus, shortcut: "P", run: () => moveToPack(hook.id) }]
      : []),
    deleteCommand(() => make(() => removeHook(node))),
  ];
}

export function packCommands({ app, make }: Editing, placed: PlacedPack): Command[] {
  const remove = deleteCommand(() => make(() => removePack(app, placed)));
  return [{ ...remove, label: "Remove from this app", isDisabled: placed.pack.required }];
}

function actionCommands(editing: Editing, node: ActionNode): Command[] {
  const { make } = editing;
  const { parent, index, destination } = node;
  return [
    { label: "Add the next action…", icon: Plus, shortcut: "A", run: () => askNextAction(editing, parent, node) },
    { label: "Replace…", icon: Replace, shortcut: "R", run: () => askReplacement(editing, node) },
    ...(destination ? toolCommands(editing, destination) : []),
    ...orderCommands(index, parent.actions.length, (to) => make(() => moveAction(node, to))),
    { label: "Duplicate", icon: Copy, shortcut: "D", run: () => make((file) => copyAction(file, node)) },
    deleteCommand(() => make((file) => removeAction(file, node))),
  ];
}

function toolCommands(editing: Editing, { parent, path, tool }: ToolNode): Command[] {
  const { app, make } = editing;
  const grant: GestureResult = { edits: tool ? grantTool(app, tool, agentsOf(app, parent.parent)) : [], select: path };
  return [
    { label: "Change the tool…", icon: Wrench, shortcut: "T", run: () => askDestination(editing, parent) },
    ...(grant.edits.length > 0
      ? [{ label: `Allow ${tool?.id}`, icon: ShieldCheck, run: () => make(() => grant) }]
      : []),
  ];
}
