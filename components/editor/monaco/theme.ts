import type { IDisposable } from "monaco-editor/editor";
import type { Monaco } from "./load-monaco";

/** Gives Monaco the page's colours, now and whenever they change. */
export function followTheme(monaco: Monaco): IDisposable {
  const observer = new MutationObserver(() => applyTheme(monaco));
  observer.observe(document.documentElement, { attributeFilter: ["class"] });
  applyTheme(monaco);
  return { dispose: () => observer.disconnect() };
}

function applyTheme(monaco: Monaco): void {
  const root = document.documentElement;
  const style = getComputedStyle(root);
  // Monaco takes six digits, and minified CSS may have three.
  const colour = (name: string) => style.getPropertyValue(`--${name}`).replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3");
  const tokens = { "": "ink", type: "accent", string: "ink", number: "event", keyword: "hook", comment: "muted" };

  monaco.editor.defineTheme("sluice", {
    base: root.classList.contains("dark") ? "vs-dark" : "vs",
    inherit: false,
    rules: Object.entries({ ...tokens, operators: "muted", delimiter: "muted", namespace: "tool" }).map(
      ([token, name]) => ({ token, foreground: colour(name) }),
    ),
    colors: {
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, colour("muted")])),
      focusBorder: colour("accent"),
      "editor.background": colour("page"),
      "editor.foreground": colour("ink"),
      "editor.lineHighlightBackground": `${colour("hover")}99`,
      "editor.selectionBackground": `${colour("accent")}40`,
      "editorLineNumber.foreground": colour("muted"),
      "editorLineNumber.activeForeground": colour("ink"),
      "editorIndentGuide.background1": colour("line"),
      "editorIndentGuide.activeBackground1": colour("line-strong"),
      "editorError.foreground": colour("danger"),
      "editorWarning.foreground": colour("warning"),
      "editorWidget.background": colour("raised"),
      "editorWidget.border": colour("line-strong"),
      "editorSuggestWidget.selectedBackground": colour("hover"),
      "editorSuggestWidget.selectedForeground": colour("ink"),
      "editorSuggestWidget.selectedIconForeground": colour("ink"),
      "editorSuggestWidget.focusHighlightForeground": colour("accent"),
      "scrollbar.shadow": "#00000000",
    },
  });
  monaco.editor.setTheme("sluice");
}
