import type { editor, IDisposable } from "monaco-editor/editor";
import type { EditorState, EditorStore } from "@/components/editor/editor-state";
import { jsonEquals } from "@/lib/core/json";
import { pathAt, rangeOf } from "@/lib/core/spec/edit/outline";
import { changeBetween } from "@/lib/core/text-change";
import type { Monaco } from "./load-monaco";
import { fileOffset, shownText, withChanges } from "./shown-text";

/** Finding the cursor's path parses the file again, so it is done only after the cursor stops moving. */
const debounceMs = 120;

/** Keeps Monaco's text, error markers and cursor in step with the store, which alone holds the file and its history. */
export function bindStore(
  monaco: Monaco,
  view: editor.IStandaloneCodeEditor,
  model: editor.ITextModel,
  store: EditorStore,
): IDisposable[] {
  const selected = view.createDecorationsCollection();
  let isFollowing = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function showText(text: string) {
    const [before, after] = [model.getValue(), shownText(text)];
    if (before === after) return;
    const { rangeOffset, rangeLength, text: inserted } = changeBetween(before, after);
    const start = model.getPositionAt(rangeOffset);
    const range = monaco.Range.fromPositions(start, model.getPositionAt(rangeOffset + rangeLength));
    isFollowing = true;
    model.pushEditOperations(null, [{ range, text: inserted }], () => null);
    view.setPosition(model.getPositionAt(rangeOffset + inserted.length));
    isFollowing = false;
    view.revealLineInCenterIfOutsideViewport(start.lineNumber);
  }

  function showProblems({ diagnostics }: EditorState) {
    const markers = diagnostics.map(({ severity, message, line, column, endLine = line, endColumn = column }) => ({
      severity: severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
      message,
      ...new monaco.Range(line, column, endLine, endColumn),
    }));
    monaco.editor.setModelMarkers(model, "sluice", markers);
  }

  function showSelection(
    { text, selection, selectedBy, drafted, dialect }: EditorState,
    { scrollIntoView }: { scrollIntoView: boolean },
  ) {
    const path = selection ?? drafted;
    const lines = path && selectedBy === "pointer" && rangeOf(text, path, dialect);
    // A top-level key that isn't written yet would highlight the whole file.
    const isUnwritten = lines && path.length === 1 && jsonEquals({ ...lines }, { ...rangeOf(text, [], dialect) });
    if (!lines || isUnwritten) return selected.clear();
    const range = new monaco.Range(lines.line, 1, lines.endLine, 1);
    selected.set([
      {
        range,
        options: { isWholeLine: true, className: "bg-accent opacity-10", marginClassName: "border-accent border-l-2" },
      },
    ]);
    if (scrollIntoView) view.revealRangeNearTopIfOutsideViewport(range);
  }

  function selectAtCursor() {
    const { text, valid, dialect, select } = store.getState();
    const position = view.getPosition();
    if (!valid || !position || !view.hasTextFocus()) return;
    const path = pathAt(text, fileOffset(text, model.getOffsetAt(position)), dialect);
    select(path?.length ? path : null, "cursor");
  }

  // A draft may have changed the text before Monaco loaded.
  const { base, text } = store.getState();
  if (text !== base.text) {
    const { rangeOffset } = changeBetween(shownText(base.text), shownText(text));
    view.revealLineInCenterIfOutsideViewport(model.getPositionAt(rangeOffset).lineNumber);
  }
  showProblems(store.getState());
  showSelection(store.getState(), { scrollIntoView: true });
  const unsubscribe = store.subscribe((state, before) => {
    const isMoved = state.selection !== before.selection || state.drafted !== before.drafted;
    if (state.text !== before.text) showText(state.text);
    if (state.diagnostics !== before.diagnostics) showProblems(state);
    if (isMoved || state.text !== before.text) showSelection(state, { scrollIntoView: isMoved });
  });

  return [
    { dispose: unsubscribe },
    model.onDidChangeContent(({ changes }) => {
      const { text, write } = store.getState();
      if (!isFollowing) write(withChanges(text, changes), "typing");
    }),
    view.onDidChangeCursorPosition(() => {
      clearTimeout(timer);
      if (!isFollowing) timer = setTimeout(selectAtCursor, debounceMs);
    }),
    { dispose: () => clearTimeout(timer) },
    // A panel that opens beside the text may push the selected lines out of view.
    view.onDidLayoutChange(() => showSelection(store.getState(), { scrollIntoView: true })),
  ];
}
