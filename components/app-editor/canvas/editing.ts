import { toast } from "sonner";
import type { AppStore } from "@/components/app-editor/app-store";
import { outsideToolsOf } from "@/components/app-editor/outside-tools";
import { makeChange } from "@/components/editor/make-change";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { App } from "@/lib/core/spec/app";
import type { AppFile, GestureResult } from "@/lib/core/spec/graph/gesture-result";

/** The app as it is drawn, and the way to change it. */
export interface Editing {
  app: App;
  /** Not set when the file is a pack. */
  appId?: string;
  /** As they are known when it is asked. */
  outsideTools(): ToolDeclaration[];
  tools: ToolDeclaration[];
  make(gesture: (file: AppFile) => GestureResult): void;
}

/** What the canvas's menus edit the app through. Each edit is refused if the app has changed since `app`. */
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

/** What a gesture did to the app's tools, which the canvas doesn't show. */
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
