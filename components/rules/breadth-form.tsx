"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useOpenDraft } from "@/components/app-editor/proposed/use-open-draft";
import { fetchJson } from "@/components/data/fetch-json";
import { Loaded } from "@/components/data/loaded";
import { useJson } from "@/components/data/use-json";
import { DialogForm } from "@/components/ui/client-form";
import { Message } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { type ProposedDraft, type RuleEffect, type RuleOptions, ruleEffects } from "@/lib/core/drafting/proposed-draft";
import { isSluiceError } from "@/lib/core/errors";
import { counted } from "@/lib/core/text";

interface BreadthFormProps {
  effect: RuleEffect;
  /** The call's `rule` route. */
  path: string;
}

/** Asks how many calls a rule should cover, and opens its draft. */
export function BreadthForm({ effect, path: latestPath }: BreadthFormProps) {
  // The path changes as a running call gains events. Any of them identifies the call, so the first is kept.
  const [path] = useState(latestPath);
  const query = useJson<RuleOptions>(["rule", path, effect], `${path}?effect=${effect}`, {
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  // No rule can be drafted for this call, and asking again would change nothing.
  if (isSluiceError(query.error) && query.error.code === "conflict") {
    return <Notice tone="warning">{query.error.message}</Notice>;
  }
  return <Loaded query={query}>{(options) => <Choices effect={effect} path={path} options={options} />}</Loaded>;
}

function Choices({ effect, path, options }: BreadthFormProps & { options: RuleOptions }) {
  const { breadths, note, calls, isPartial } = options;
  const [breadth, setBreadth] = useState(options.default);
  const openDraft = useOpenDraft();
  const draft = useMutation({
    mutationFn: () => fetchJson<ProposedDraft>(path, { method: "POST", body: JSON.stringify({ effect, breadth }) }),
  });
  const isBusy = draft.isPending || draft.isSuccess;

  return (
    <DialogForm
      submitLabel="Open the draft"
      disabled={!breadth}
      loading={isBusy}
      onSubmit={() => draft.mutate(undefined, { onSuccess: openDraft })}
    >
      <fieldset disabled={isBusy} className="min-w-0 space-y-1.5">
        <legend className="flex w-full justify-between gap-3 text-xs">
          <span className="font-medium">{ruleEffects[effect].verb}</span>
          <span className="text-muted">{`Of ${isPartial ? "the latest " : ""}${counted(calls, "recorded call")}`}</span>
        </legend>
        <div className="card divide-y overflow-hidden">
          {breadths.map(({ id, label, catches }) => (
            <label
              key={id}
              className="flex cursor-pointer items-baseline gap-2.5 px-3 py-2 hover:bg-hover/60 has-checked:bg-accent/5"
            >
              <input
                type="radio"
                name="breadth"
                className="translate-y-0.5 accent-accent"
                checked={id === breadth}
                onChange={() => setBreadth(id)}
              />
              <span className="wrap-anywhere min-w-0 flex-1">
                <Message text={label} />
              </span>
              <span className="whitespace-nowrap text-muted text-xs tabular-nums">{counted(catches, "call")}</span>
            </label>
          ))}
        </div>
      </fieldset>
      {note && <Notice>{note}</Notice>}
      {draft.error && <Notice tone="danger">{draft.error.message}</Notice>}
    </DialogForm>
  );
}
