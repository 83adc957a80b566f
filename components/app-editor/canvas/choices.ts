import {
  Bell,
  EyeOff,
  FileLock,
  FolderLock,
  GitBranch,
  Hand,
  type LucideIcon,
  MessageSquareOff,
  PackagePlus,
  ScrollText,
  ShieldBan,
  SlidersHorizontal,
  Trash2,
  Workflow,
} from "lucide-react";
import type { Choice, OnPick, Question } from "@/components/canvas/commands";
import { everyTool } from "@/lib/core/catalog/modules";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { App } from "@/lib/core/spec/app";
import { missingModules } from "@/lib/core/spec/graph/access";
import { actionKinds, whyActionUnsupported } from "@/lib/core/spec/graph/event-support";
import { addRecipe, type Recipe, recipes, usualToolOf } from "@/lib/core/spec/graph/recipes";
import { type ActionChoice, callAction, needsDestination, toolOf } from "@/lib/core/spec/graph/starting-values";
import { type HookEvent, hookEventNames, hookEvents } from "@/lib/core/spec/hooks/events";
import type { Step } from "@/lib/core/spec/hooks/hook";
import type { Editing } from "./editing";

type Group = Question["groups"][number];

const commonEvents: HookEvent[] = ["tool_end", "tool_start"];

/** Every event as a choice of the palette, the common ones first. `refusalOf` says why one can't be picked. */
export function eventGroup(then: OnPick<HookEvent>, refusalOf?: (event: HookEvent) => string | undefined): Group {
  const choices = [...new Set([...commonEvents, ...hookEventNames])].map((event): Choice => {
    const { title, description } = hookEvents[event];
    return {
      kind: "event",
      label: title,
      code: event,
      description,
      refusal: refusalOf?.(event),
      pick: () => then(event),
    };
  });
  return { heading: "Events", choices };
}

function tagFor(app: App, tool: ToolDeclaration | undefined): string | undefined {
  const [module] = missingModules(app, [tool]);
  return module && `Adds ${module}`;
}

/**
 * Tools as palette choices: first the `outside` tools, then the app's own, then those of modules that it could add. An
 * outside tool replaces another with the same id.
 */
export function toolGroup(
  { app, tools: own }: Editing,
  heading: string,
  then: OnPick<ToolDeclaration>,
  outside: ToolDeclaration[] = [],
): Group {
  const tools = new Set([...own, ...everyTool]);
  const choices = [...outside, ...[...tools].filter((tool) => !outside.some(({ id }) => id === tool.id))].map(
    (tool): Choice => ({
      kind: "tool",
      label: tool.id,
      code: tool.shortName,
      description: tool.description,
      tag: tagFor(app, tool),
      pick: () => then(tool),
    }),
  );
  return { heading, choices };
}

export function destinationQuestion(editing: Editing, then: OnPick<ToolDeclaration>): Question {
  return { title: "Which tool should it call?", groups: [toolGroup(editing, "Tools", then)] };
}

/**
 * Palette choices for every action, and for every tool as a pipe's destination. Actions that `event` doesn't support
 * are disabled, with the reason.
 */
export function actionGroups(editing: Editing, event: HookEvent | undefined, then: OnPick<ActionChoice>): Group[] {
  const choices = [...actionKinds.values()]
    .filter(({ name }) => name !== "chain")
    .map(({ name, title, description }): Choice => {
      const type = name as Step["type"];
      const choice = { kind: "action", label: title, code: name, description } as const;
      if (needsDestination(type)) {
        return { ...choice, pick: () => destinationQuestion(editing, (tool) => then(callAction(tool, type))) };
      }
      const refusal = event && whyActionUnsupported(type, event);
      return { ...choice, refusal, tag: tagFor(editing.app, toolOf({ type })), pick: () => then({ type }) };
    });
  return [{ heading: "Actions", choices }, toolGroup(editing, "Send to a tool", (tool) => then(callAction(tool)))];
}

const recipeIcons: Record<keyof typeof recipes, LucideIcon> = {
  auditLog: ScrollText,
  blockCommand: ShieldBan,
  blockDestruction: Trash2,
  protectSecretFiles: FileLock,
  protectMain: GitBranch,
  stayInProject: FolderLock,
  askFirst: Hand,
  askBeforeInstalls: PackagePlus,
  blockMessage: MessageSquareOff,
  redactSecrets: EyeOff,
  notifyOnFailure: Bell,
  startPipeline: Workflow,
  defaultParameter: SlidersHorizontal,
};

export function recipeChoices(editing: Editing): (Choice & { icon: LucideIcon })[] {
  const { app, make } = editing;
  return (Object.keys(recipes) as (keyof typeof recipes)[]).map((name) => {
    const recipe: Recipe = recipes[name];
    const { title, description, question } = recipe;
    const add = (tool?: ToolDeclaration) => make(() => addRecipe(app, recipe, tool));
    const pick = () =>
      question ? { title: question, groups: [toolGroup(editing, "Tools", add, editing.outsideTools())] } : add();
    return {
      kind: "hook",
      icon: recipeIcons[name],
      label: title,
      description,
      tag: tagFor(app, usualToolOf(app, recipe)),
      pick,
    };
  });
}
