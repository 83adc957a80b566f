import type { editor, IDisposable } from "monaco-editor/editor";
import type { JSONSchema } from "monaco-yaml";
import type { EditorStore } from "@/components/editor/editor-state";
import { jsonSchemaOf } from "@/lib/core/spec/json-schema";
import { bindStore } from "./bind-store";
import type { Bundle, Monaco } from "./load-monaco";
import { shownText } from "./shown-text";
import { followTheme } from "./theme";

export interface Completions {
  /** How many characters before the cursor an item replaces. */
  typed: number;
  items: { label: string; detail?: string; documentation?: string }[];
}

/** Gives the completions that a JSON Schema can't, such as tool names. `text` has LF line ends. */
export type Complete = (text: string, offset: number) => Completions | undefined;

const options: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  // Each of these four would have a worker read the whole file again after every keystroke.
  colorDecorators: false,
  foldingStrategy: "indentation",
  lightbulb: { enabled: "off" as editor.ShowLightbulbIconMode },
  links: false,
  fixedOverflowWidgets: true,
  fontSize: 12,
  hideCursorInOverviewRuler: true,
  lineDecorationsWidth: 2,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  // By default the last line's number is dimmed, until it is too faint to read.
  renderFinalNewline: "on",
  occurrencesHighlight: "off",
  overviewRulerBorder: false,
  padding: { top: 10, bottom: 10 },
  quickSuggestions: { other: true, strings: true },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8 },
  stickyScroll: { enabled: false },
  unusualLineTerminators: "off",
  wordBasedSuggestions: "off",
  wordWrap: "on",
  wrappingIndent: "indent",
};

interface Mount {
  element: HTMLElement;
  store: EditorStore;
  label: string;
  complete: Complete;
}

export function mountMonaco({ monaco, yaml }: Bundle, { element, store, label, complete }: Mount) {
  const { text, dialect, readOnlyReason } = store.getState();
  const schema = jsonSchemaOf(dialect.fileSchema ?? dialect.schema) as JSONSchema;
  yaml.update({ schemas: [{ uri: "inmemory://schema.json", fileMatch: ["*"], schema }] });

  const theme = followTheme(monaco);
  const model = monaco.editor.createModel(shownText(text), "yaml");
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({ tabSize: 2, insertSpaces: true });
  const { fontFamily } = getComputedStyle(element);
  const access = { readOnly: Boolean(readOnlyReason), readOnlyMessage: { value: readOnlyReason ?? "" } };
  const view = monaco.editor.create(element, { ...options, ...access, model, fontFamily, ariaLabel: label });
  document.fonts.ready.then(monaco.editor.remeasureFonts);

  const parts = [...bindStore(monaco, view, model, store), addCompletions(monaco, complete), theme, view, model];
  return {
    view,
    dispose() {
      for (const part of parts) part.dispose();
    },
  };
}

function addCompletions(monaco: Monaco, complete: Complete): IDisposable {
  return monaco.languages.registerCompletionItemProvider("yaml", {
    triggerCharacters: ["{", ".", " ", "[", "|"],
    provideCompletionItems(model, position) {
      const { typed = 0, items = [] } = complete(model.getValue(), model.getOffsetAt(position)) ?? {};
      const range = monaco.Range.fromPositions(position.delta(0, -typed), position);
      const kind = monaco.languages.CompletionItemKind.Variable;
      return { suggestions: items.map((item) => ({ ...item, insertText: item.label, kind, range })) };
    },
  });
}
