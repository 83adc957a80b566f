import { replaceEqualDeep } from "@tanstack/react-query";
import { createStore } from "zustand";
import type { RecordedCall } from "@/app/api/responses";
import { type DocumentKind, type EditorState, editorState, type Version } from "@/components/editor/editor-state";
import { allToolsOf, type ToolLists } from "@/lib/core/catalog/mcp-tools";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Diagnostic } from "@/lib/core/errors";
import type { Backtest } from "@/lib/core/simulation/backtest/comparison";
import { type App, appSchema } from "@/lib/core/spec/app";
import { appDialect } from "@/lib/core/spec/app-dialect";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { pathOf } from "@/lib/core/spec/edit/outline";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { readApp } from "@/lib/core/spec/read-app";
import { type LoadedPacks, loadingWarning, noPacks, packsToLoad } from "./loaded-packs";

/** What a hook did in a dry run or in the editor's chat, as its node shows it. */
export interface Highlight {
  state: "fired" | "skipped" | "failed";
  detail?: string;
}

/** The part of the editor's state that is computed from the app's text and from the server. */
export interface AppModel {
  /** The app from the last valid text. An unchanged hook stays the same object, even if it has moved. */
  app: App;
  tools: ToolDeclaration[];
  /** The tools that the app's MCP servers last listed. */
  toolLists: ToolLists;
  /** The stored version that the text is based on, once it has been fetched. Unnamed hooks inherit their ids from it. */
  savedApp?: App;
  packs: LoadedPacks;
  /** The file is a pack that says `required: true`. */
  isRequiredPack?: boolean;
}

export interface AppEditorState extends EditorState, AppModel {
  appId: string;
  /** Set when the file is a pack. `app` is then a synthetic app that holds the pack's hooks and tests. */
  packName?: string;
  /** By hook id, from a dry run or the live chat. */
  highlights: Record<string, Highlight>;
  /** The backtest's result, while its panel is open. */
  backtest?: Pick<Backtest, "deciders">;
  /** Calls from the app's chats, newest first. */
  recordedCalls: RecordedCall[];
  addToolLists(found: ToolLists): void;
  setSavedApp(savedApp: App): void;
  setPacks(packs: LoadedPacks): void;
  /** Validates another text, without changing the editor's state. */
  check(text: string): { diagnostics: Diagnostic[] };
}

const appKind: DocumentKind<AppModel> = {
  dialect: appDialect,
  read(text, lastGood) {
    const { toolLists: lists, savedApp: previous, packs } = lastGood;
    const loading = packsToLoad(text, packs);
    if (loading.length === 0) {
      const { app, diagnostics } = readApp(text, { lists, previous, packs: packs.library });
      return { model: app && modelOf(app, lastGood), diagnostics };
    }
    const { app, diagnostics } = readApp(text, { lists, previous });
    const model = app && modelOf({ ...app, packs: lastGood.app.packs }, lastGood);
    return { model, diagnostics: [...diagnostics, loadingWarning(loading)] };
  },
};

/** The model of a newly parsed app. Parts that are unchanged since `lastGood` stay the same objects. */
export function modelOf(app: App, lastGood: AppModel): AppModel {
  const { toolLists, packs } = lastGood;
  const tools = allToolsOf(app, toolLists);
  const isSame = tools.length === lastGood.tools.length && tools.every((tool, at) => tool === lastGood.tools[at]);
  return { app: keepUnchanged(lastGood.app, app), tools: isSame ? lastGood.tools : tools, toolLists, packs };
}

function keepUnchanged(before: App, after: App): App {
  const known = new Map(
    [before.runtime, ...before.agents].flatMap(({ hooks }) => hooks).map((hook) => [hook.id, hook]),
  );
  const kept = (hooks: Hook[]) => hooks.map((hook) => replaceEqualDeep(known.get(hook.id), hook));
  const app = replaceEqualDeep(before, after);
  if (app === before) return before;
  return {
    ...app,
    runtime: app.runtime === before.runtime ? app.runtime : { ...app.runtime, hooks: kept(after.runtime.hooks) },
    // Always new objects, since `hooksOf` caches its result for each agent.
    agents: after.agents.map((agent) => ({ ...agent, hooks: kept(agent.hooks) })),
  };
}

export function createAppStore(appId: string, base: Version, packs = noPacks) {
  return createHookStore(appKind, appId, base, packs);
}

/** The store of the editor for a file that holds hooks, which `kind` reads as an app. */
export function createHookStore(
  kind: DocumentKind<AppModel>,
  appId: string,
  base: Version,
  packs = noPacks,
  own: Pick<AppEditorState, "packName" | "readOnlyReason"> = {},
) {
  const blank = appSchema.parse({
    app: { app_id: appId, name: appId },
    agents: [{ id: "main", brain: { provider: "demo" } }],
  });
  return createStore<AppEditorState>((set, get) => {
    const editor = editorState<AppModel>(kind, base, { app: blank, tools: [], toolLists: {}, packs }, { get, set });
    // Adding a hook also adds the modules and grants that it needs. A pack has no `tools`, so it drops those edits.
    const isAllowed = ({ path }: Edit) => !own.packName || pathOf(path)[0] !== "tools";
    return {
      ...editor,
      ...own,
      appId,
      highlights: {},
      recordedCalls: [],
      edit: (edits, undoGroup) => editor.edit(edits.filter(isAllowed), undoGroup),
      check: (text) => kind.read(text, get()),
      setSavedApp(savedApp) {
        set({ ...kind.read(get().text, { ...get(), savedApp }).model, savedApp });
      },
      addToolLists(found) {
        const toolLists = { ...get().toolLists, ...found };
        set({ toolLists, tools: allToolsOf(get().app, toolLists) });
      },
      setPacks(loaded) {
        const packs = replaceEqualDeep(get().packs, loaded);
        if (packs === get().packs) return;
        const { model, diagnostics } = kind.read(get().text, { ...get(), packs });
        set({ ...model, packs, diagnostics, valid: model !== null });
      },
    };
  });
}

export type AppStore = ReturnType<typeof createAppStore>;
