"use client";

import { ChevronRight, MousePointerClick } from "lucide-react";
import { useMemo } from "react";
import { PackUseForm } from "@/components/app-editor/packs/pack-use-form";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { scrollIntoView } from "@/components/editor/inspector-pane";
import { useForm } from "@/components/forms/form-context";
import { OffersContext, useOffers } from "@/components/forms/offers";
import { EmptyState } from "@/components/ui/empty-state";
import { NodeIcon } from "@/components/ui/node-kind";
import { sourcesOf } from "@/lib/core/catalog/source-fields";
import { previewOf, suggestionsFor } from "@/lib/core/forms/hook-offers";
import { actionAt, hookAt, type SelectedHook } from "@/lib/core/forms/selected";
import type { Path } from "@/lib/core/json";
import { packAt } from "@/lib/core/spec/graph/placed-packs";
import { ActionForm } from "./action-form";
import { AppForm } from "./app-form";
import { HookForm } from "./hook-form";
import { titleOfAction } from "./step-list";

/** The form of the selected hook, action or pack. */
export function Inspector() {
  const app = useAppEditor((state) => state.app);
  const selection = useAppEditor((state) => state.selection);
  const selected = selection && hookAt(app, selection);
  const placed = selection && packAt(app, selection);
  if (placed)
    return <AppForm>{(locked) => <PackUseForm key={placed.pack.name} placed={placed} locked={locked} />}</AppForm>;
  if (!selected) {
    const description = "Pick a hook or an action on the canvas, or put the cursor in one.";
    return <EmptyState icon={MousePointerClick} title="Nothing selected" description={description} />;
  }
  return (
    <AppForm>
      {(locked) => (
        <fieldset key={selected.path.join(".")} disabled={locked} className="min-w-0">
          <HookInspector selected={selected} rest={selection.slice(selected.path.length)} />
        </fieldset>
      )}
    </AppForm>
  );
}

function HookInspector({ selected, rest }: { selected: SelectedHook; rest: Path }) {
  const { hook, path } = selected;
  const form = useForm();
  const offers = useOffers();
  const select = useAppEditor((state) => state.select);
  const calls = useAppEditor((state) => state.recordedCalls);
  const { tools, outsideTools } = offers;
  const sources = useMemo(
    () => sourcesOf(hook, [...(outsideTools ?? []), ...tools], calls),
    [hook, outsideTools, tools, calls],
  );
  const within = actionAt(form.valueAt(path), rest);
  const action = within && [...path, ...within];

  return (
    <OffersContext
      value={{
        ...offers,
        event: hook.on,
        sources: sources.fields,
        preview: (at, field) => previewOf(hook, at.slice(path.length), field, sources),
        suggest: (field) => suggestionsFor(hook, field, sources),
      }}
    >
      <div className="flex flex-col gap-4 p-4">
        <h2
          key={action?.join(".")}
          ref={scrollIntoView}
          className="scroll-mt-4 flex h-6 items-center gap-1.5 pr-6 font-medium text-base"
        >
          <NodeIcon kind="hook" />
          {action ? (
            <>
              <button type="button" className="truncate rounded text-muted hover:text-ink" onClick={() => select(path)}>
                {hook.id}
              </button>
              <ChevronRight className="text-muted" />
              <NodeIcon kind="action" />
              <span className="truncate">{titleOfAction(form.valueAt(action))}</span>
            </>
          ) : (
            <span className="truncate">{hook.id}</span>
          )}
        </h2>
        {action ? (
          <ActionForm key={`form ${action.join(".")}`} selected={selected} path={action} sources={sources} />
        ) : (
          <HookForm selected={selected} />
        )}
      </div>
    </OffersContext>
  );
}
