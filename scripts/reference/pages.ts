import { fileURLToPath } from "node:url";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import { appPage, middlewarePage, packPage } from "./app-pages";
import { behaviourPage } from "./behaviour-page";
import { actionsPage, conditionsPage, eventsPage } from "./hook-pages";
import { page, table } from "./markdown";
import { modulePage } from "./module-page";
import { pipelinePage } from "./pipeline-page";

export const referenceFolder = fileURLToPath(new URL("../../docs/reference", import.meta.url));

const topics = [
  { file: "app.md", title: "App file", covers: "Every key of an app's YAML.", write: appPage },
  { file: "pack.md", title: "Pack file", covers: "Every key of a pack's YAML.", write: packPage },
  {
    file: "events.md",
    title: "Hooks and events",
    covers: "A hook's keys, and when it is considered.",
    write: eventsPage,
  },
  { file: "conditions.md", title: "Conditions", covers: "What a hook can test.", write: conditionsPage },
  { file: "actions.md", title: "Actions", covers: "What a hook can do.", write: actionsPage },
  { file: "middleware.md", title: "Middleware", covers: "What can wrap a model or a module.", write: middlewarePage },
  { file: "behaviour.md", title: "Behaviour rules", covers: "Profiles, rules and their state.", write: behaviourPage },
  {
    file: "pipeline.md",
    title: "Pipeline file",
    covers: "Every key of a pipeline and its steps.",
    write: pipelinePage,
  },
];

const modules = moduleDeclarations.map((module) => ({
  file: `module-${module.id}.md`,
  title: `\`${module.id}\``,
  covers: module.description,
  write: () => modulePage(module),
}));

function links(pages: typeof topics): string[][] {
  return pages.map(({ file, title, covers }) => [`[${title}](${file})`, covers]);
}

/** The text of every reference page, by its file name. */
export function referencePages(): Record<string, string> {
  const index = page("Reference", [
    table(["Page", "Covers"], links(topics)),
    "## Modules and their tools",
    "Every module's `constraints` also take `allowed_actions` and `blocked_actions`.",
    table(["Module", "Does"], links(modules)),
  ]);
  return {
    "README.md": index,
    ...Object.fromEntries([...topics, ...modules].map(({ file, write }) => [file, write()])),
  };
}
