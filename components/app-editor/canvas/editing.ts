import { toast } from "sonner";
import type { AppStore } from "@/components/app-editor/app-store";
import { outsideToolsOf } from "@/components/app-editor/outside-tools";
import { makeChange } from "@/components/editor/make-change";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { App } from "@/lib/core/spec/app";
import type { AppFile, GestureResult } from "@/lib/core/spec/graph/gesture-result";

/** What the canvas's menus need: the app that is shown, and a function that edits it. */
export interface Editing {
  app: App;
  /** Not set when the file is a pack. */
  appId?: string;
  /** The outside agents' tools that are known at the time of the call. */
  outsideTools(): ToolDeclaration[];
  tools: ToolDeclaration[];
  /** Applies a gesture's edits to the file, and selects the node that it acted on. */
  make(gesture: (file: AppFile) => GestureResult): void;
}

/** Creates the `Editing` for one version of the app. Its edits are refused if the app has changed since `app`. */
export function editingOf(store: AppStore, app: App, tools: ToolDeclaration[]): Editing {
  function make(gesture: (file: AppFile) => GestureResult) {
    if (store.getState().app !== app) {
      toast.error("The app changed while you were choosing. Try again.");
      return;
    }
    if (!makeChange(store, (text) => gesture({ text, app, dialect: store.getState().dialect }))) return;
    const added = additions(app, store.getState().app);
    if (added.length > 0) toast(`Also added ${new Intl.ListFormat("en").format(added)}.`);
  }
  const { appId, packName } = store.getState();
  return {
    app,
    appId: packName ? undefined : appId,
    tools,
    make,
    outsideTools: () => outsideToolsOf(store.getState()),
  };
}

/** Describes the modules and permissions that a gesture added, since the canvas doesn't show them. */
function additions({ tools: before }: App, { tools: after }: App): string[] {
  const modules = Object.keys(after.modules).filter((id) => !Object.hasOwn(before.modules, id));
  const listed = (list: "grant" | "approve") =>
    (after.capabilities?.[list] ?? [])
      .slice(before.capabilities?.[list].length ?? 0)
      .map(({ module, actions }) => [module, ...actions].join("."));
  return [
    ...(modules.length > 1 ? [`the modules ${modules.join(" and ")}`] : modules.map((id) => `the ${id} module`)),
    ...listed("grant").map((id) => `a grant for ${id}`),
    ...listed("approve").map((id) => `approval for ${id}`),
  ];
}
