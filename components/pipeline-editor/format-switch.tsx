"use client";

import { useRef } from "react";
import { toast } from "sonner";
import { Toggle } from "@/components/ui/button";
import { type Format, formatOf, inFormat } from "@/lib/core/spec/pipeline-graph/formats";
import { usePipelineEditor, usePipelineStore } from "./use-pipeline-editor";

export function FormatSwitch() {
  const store = usePipelineStore();
  const current = usePipelineEditor(({ text }) => formatOf(text));
  const valid = usePipelineEditor((state) => state.valid);
  const last = useRef<{ from: string; to: string }>(undefined);

  function convert(format: Format) {
    const { text, write } = store.getState();
    if (format === current) return;
    // Converting straight back gives the earlier text, with its comments and layout.
    const converted = last.current?.to === text ? last.current.from : inFormat(text, format);
    last.current = { from: text, to: converted };
    write(converted);
    if (format === "json" && /(^|\s)#/.test(text)) toast("JSON has no comments. Undo brings them back.");
  }

  return (
    <fieldset aria-label="Format of the text" disabled={!valid} className="flex gap-0.5">
      {(["yaml", "json"] as const).map((format) => (
        <Toggle key={format} isOn={format === current} onClick={() => convert(format)}>
          {format.toUpperCase()}
        </Toggle>
      ))}
    </fieldset>
  );
}
