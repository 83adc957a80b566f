"use client";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { DiffView } from "./diff-view";
import type { VersionedStorage } from "./document-storage";
import { useEditor } from "./use-editor";

interface VersionComparisonProps {
  storage: VersionedStorage;
  version: number;
  /** The versions that it can be compared with. */
  versions: number[];
  onRestore(text: string): void;
}

/** Compares a version with the one before it, with any other, or with the text in the editor. */
export function VersionComparison({ storage, version, versions, onRestore }: VersionComparisonProps) {
  const draft = useEditor((state) => state.text);
  const readOnlyReason = useEditor((state) => state.readOnlyReason);
  const [choice, setChoice] = useState("previous");
  const against = choice === String(version) ? "previous" : choice;
  const other = against === "previous" || against === "editor" ? version - 1 : Number(against);
  const texts = useQuery({
    queryKey: [...storage.queryKey, "version", storage.id, version, other],
    queryFn: () => Promise.all([storage.history.textOf(version), other > 0 ? storage.history.textOf(other) : ""]),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const options = [
    { value: "previous", label: "The version before it" },
    { value: "editor", label: "The text in the editor" },
    ...versions.filter((each) => each !== version).map((each) => ({ value: String(each), label: `Version ${each}` })),
  ];

  function differences(text: string, otherText: string) {
    if (against === "editor") return { label: "What restoring it would change", before: draft, after: text };
    if (against === "previous") return { label: `Changes in version ${version}`, before: otherText, after: text };
    const label = `Changes from version ${Math.min(version, other)} to version ${Math.max(version, other)}`;
    return other < version ? { label, before: otherText, after: text } : { label, before: text, after: otherText };
  }

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col gap-3">
      <Field label={`Compare version ${version} with`} className="sm:flex-row sm:items-center sm:gap-3">
        <Select value={against} onValueChange={setChoice} options={options} className="sm:w-52" />
      </Field>
      <Loaded query={texts}>
        {([text, otherText]) => (
          <>
            <DiffView {...differences(text, otherText)} />
            {!readOnlyReason && (
              <Button variant="primary" className="self-end" disabled={text === draft} onClick={() => onRestore(text)}>
                Restore version {version}
              </Button>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
