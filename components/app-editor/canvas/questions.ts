import { Asterisk, Bot, PencilLine, Users } from "lucide-react";
import type { Choice, PaletteAction, Question } from "@/components/canvas/commands";
import { describeHook } from "@/components/drafting/use-hook-request";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { addAction, redirectAction, replaceAction } from "@/lib/core/spec/graph/action-gestures";
import { whyActionUnsupported, whyHookUnsupported } from "@/lib/core/spec/graph/event-support";
import { addHook, assignHook } from "@/lib/core/spec/graph/hook-gestures";
import type { ActionNode, HookNode } from "@/lib/core/spec/graph/hook-graph";
import { placeHook } from "@/lib/core/spec/graph/place-hook";
import type { ActionChoice } from "@/lib/core/spec/graph/starting-values";
import { type HookEvent, hookEvents } from "@/lib/core/spec/hooks/events";
import { actionGroups, destinationQuestion, eventGroup, recipeChoices, toolGroup } from "./choices";
import type { Editing } from "./editing";

interface Answers {
  event?: HookEvent;
  /** Null for any tool. */
  onTool?: ToolDeclaration | null;
  action?: ActionChoice;
}

/** The palette's first page for a new hook, which can start from an event, a recipe or an action. */
export function askNewHook(editing: Editing): Question {
  const { heading, choices } = eventGroup((event) => buildHook(editing, { event }));
  const groups = [
    { heading: "Start from a tool call", choices: choices.filter(isOnCall) },
    { heading: "Recipes", choices: recipeChoices(editing) },
    { heading: `Other ${heading.toLowerCase()}`, choices: choices.filter((choice) => !isOnCall(choice)) },
    ...actionGroups(editing, undefined, (action) => buildHook(editing, { action })),
  ];
  const { appId } = editing;
  return { title: "Add a hook", groups, forTyped: appId ? (text) => fromWords(appId, text) : undefined };
}

function fromWords(appId: string, text: string): Question["groups"][number] {
  const choice: Choice = {
    kind: "hook",
    icon: PencilLine,
    label: "Draft it from words",
    description: text || "The default model writes the hook and its tests.",
    pick: () => describeHook(appId, text),
  };
  return { heading: "From words", choices: [choice] };
}

const isOnCall = ({ code }: Choice) => code === "tool_start" || code === "tool_end";

/** Asks for whatever is still unknown, and then adds the hook. */
export function buildHook(editing: Editing, answers: Answers): ReturnType<PaletteAction> {
  const { app, make } = editing;
  const { event, onTool, action } = answers;
  const answer = (more: Answers) => buildHook(editing, { ...answers, ...more });

  if (!event) {
    const refusalOf = (each: HookEvent) => action && whyActionUnsupported(action.type, each);
    return { title: "When should it run?", groups: [eventGroup((event) => answer({ event }), refusalOf)] };
  }
  const { title, tool } = hookEvents[event];
  if (tool && onTool === undefined) {
    const { heading, choices } = toolGroup(editing, "Tools", (onTool) => answer({ onTool }), editing.outsideTools());
    const any: Choice = {
      kind: "tool",
      icon: Asterisk,
      label: "Any tool",
      description: "Fires on every call. You can narrow it later.",
      pick: () => answer({ onTool: null }),
    };
    return { title: `${title}: which one?`, groups: [{ heading, choices: [any, ...choices] }] };
  }
  if (!action)
    return { title: "What should it do?", groups: actionGroups(editing, event, (action) => answer({ action })) };
  make(() => addHook(app, { event, onTool: onTool ?? undefined, action }));
}

export function askEvent({ app, make }: Editing, node: HookNode): Question {
  const move = (event: HookEvent) => make(() => placeHook(app, node, event));
  return {
    title: `When should ${node.hook.id} run?`,
    groups: [eventGroup(move, (event) => whyHookUnsupported(node.hook, event))],
  };
}

export function askNextAction(editing: Editing, node: HookNode, after?: ActionNode): Question {
  const add = (choice: ActionChoice) => editing.make((file) => addAction(file, node, choice, after));
  return { title: "What should it do next?", groups: actionGroups(editing, node.hook.on, add) };
}

export function askReplacement(editing: Editing, node: ActionNode): Question {
  const replace = (choice: ActionChoice) => editing.make((file) => replaceAction(file, node, choice));
  return { title: "What should it do instead?", groups: actionGroups(editing, node.parent.hook.on, replace) };
}

export function askDestination(editing: Editing, node: ActionNode): Question {
  return destinationQuestion(editing, (tool) => editing.make((file) => redirectAction(file, node, tool)));
}

export function askAgent({ app, make }: Editing, node: HookNode): Question {
  const choice = (id?: string): Choice => ({
    kind: "hook",
    icon: id ? Bot : Users,
    label: id ?? "Every agent",
    pick: () => make(() => assignHook(app, node, id)),
  });
  const choices = [choice(), ...app.agents.map(({ id }) => choice(id))];
  return { title: `Which agent is ${node.hook.id} for?`, groups: [{ heading: "Agents", choices }] };
}
