"use client";

import type { editor } from "monaco-editor/editor";
import { useEffect, useRef, useState } from "react";
import { Notice } from "@/components/ui/notice";
import type { Diagnostic } from "@/lib/core/errors";
import { loadMonaco } from "./monaco/load-monaco";
import { type Complete, mountMonaco } from "./monaco/mount-monaco";
import { ProblemList } from "./problem-list";
import { useEditor, useEditorStore } from "./use-editor";

/** The file in Monaco, above a list of its diagnostics. `complete` must stay the same function between renders. */
export function TextPane({ label, complete }: { label: string; complete: Complete }) {
  const store = useEditorStore();
  const diagnostics = useEditor((state) => state.diagnostics);
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<editor.IStandaloneCodeEditor>();
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    let element = host.current;
    let mounted: ReturnType<typeof mountMonaco> | undefined;
    loadMonaco().then(
      (bundle) => {
        if (!element) return;
        mounted = mountMonaco(bundle, { element, store, label, complete });
        setView(mounted.view);
      },
      () => setFailed(true),
    );
    return () => {
      element = null;
      mounted?.dispose();
    };
  }, [store, label, complete]);

  function scrollIntoView({ line, column }: Diagnostic) {
    view?.focus();
    view?.setPosition({ lineNumber: line, column });
    view?.revealLineInCenter(line);
  }

  return (
    <section aria-label={label} className="flex h-full flex-col">
      {failed && (
        <Notice tone="danger" className="m-2">
          The text editor didn't load. Check that the server is running, then reload the page. Your changes are kept.
        </Notice>
      )}
      <div className="relative min-h-0 flex-1 font-mono">
        <div
          ref={host}
          className="absolute inset-0 [&_.monaco-editor]:font-sans! [&_.monaco-editor]:outline-none! [&_h4]:font-semibold"
        />
        {!view && <PlainText />}
      </div>
      <ProblemList diagnostics={diagnostics} onPick={scrollIntoView} />
    </section>
  );
}

/** Shows the start of the text until Monaco has loaded. */
function PlainText() {
  const text = useEditor((state) => state.text);
  return (
    <pre aria-hidden className="absolute inset-0 overflow-hidden py-2.5 pl-12 text-muted text-xs/5">
      {text.split(/\r\n?|\n/, 80).join("\n")}
    </pre>
  );
}
