import { replaceEqualDeep } from "@tanstack/react-query";
import { createStore } from "zustand";
import { type DocumentKind, type EditorState, editorState, type Version } from "@/components/editor/editor-state";
import { allToolsOf, type ToolLists } from "@/lib/core/catalog/mcp-tools";
import type { ToolDeclaration, ToolResult } from "@/lib/core/catalog/tool";
import type { JsonObject } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";
import type { Backtest } from "@/lib/core/simulation/backtest/comparison";
import { type App, appSchema } from "@/lib/core/spec/app";
import { appDialect } from "@/lib/core/spec/app-dialect";
import type { Hook } from "@/lib/core/spec/hooks/hook";
import { readApp } from "@/lib/core/spec/read-app";

export interface Highlight {
  state: "fired" | "skipped" | "failed";
  detail?: string;
}

export interface RecordedCall {
  tool: string;
  params: JsonObject;
  result: ToolResult;
  runByClient: boolean;
  facts?: MachineFacts;
}

interface AppModel {
  /** From the last valid text. A hook that didn't change keeps its identity, wherever it moved. */
  app: App;
  tools: ToolDeclaration[];
  /** What its MCP servers were last found to offer. */
  toolLists: ToolLists;
  /** The stored version that the text grew from, once it has been fetched. Unnamed hooks inherit their ids from it. */
  savedApp?: App;
}

export interface AppEditorState extends EditorState, AppModel {
  appId: string;
  /** By hook id, from a dry run or the live chat. */
  highlights: Record<string, Highlight>;
  /** While the backtest is open, what it found. */
  backtest?: Backtest;
  /** The latest first. */
  recordedCalls: RecordedCall[];
  learnTools(found: ToolLists): void;
  learnSavedApp(savedApp: App): void;
}

const appKind: DocumentKind<AppModel> = {
  dialect: appDialect,
  read(text, lastGood) {
    const { toolLists, savedApp } = lastGood;
    const { app, diagnostics } = readApp(text, { lists: toolLists, previous: savedApp });
    if (!app) return { model: null, diagnostics };
    const tools = allToolsOf(app, toolLists);
    const isSame = tools.length === lastGood.tools.length && tools.every((tool, at) => tool === lastGood.tools[at]);
    return {
      model: { app: keepUnchanged(lastGood.app, app), tools: isSame ? lastGood.tools : tools, toolLists },
      diagnostics,
    };
  },
};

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
    // Always new objects, since `hooksOf` remembers its answer for each agent.
    agents: after.agents.map((agent) => ({ ...agent, hooks: kept(agent.hooks) })),
  };
}

export function createAppStore(appId: string, base: Version) {
  const blank = appSchema.parse({
    app: { app_id: appId, name: appId },
    agents: [{ id: "main", brain: { provider: "demo" } }],
  });
  return createStore<AppEditorState>((set, get) => ({
    ...editorState<AppModel>(appKind, base, { app: blank, tools: [], toolLists: {} }, { get, set }),
    appId,
    highlights: {},
    recordedCalls: [],
    learnSavedApp(savedApp) {
      set({ ...appKind.read(get().text, { ...get(), savedApp }).model, savedApp });
    },
    learnTools(found) {
      const toolLists = { ...get().toolLists, ...found };
      set({ toolLists, tools: allToolsOf(get().app, toolLists) });
    },
  }));
}

export type AppStore = ReturnType<typeof createAppStore>;
