"use client";

import { Eye, GitCompare } from "lucide-react";
import { useEffect, useEffectEvent, useMemo } from "react";
import { toast } from "sonner";
import type { AppEditorState } from "@/components/app-editor/app-store";
import { useAppEditor, useAppStore } from "@/components/app-editor/use-app-editor";
import type { BannerProps } from "@/components/editor/editor-frame";
import { hasUnsavedWork } from "@/components/editor/editor-state";
import { merge, mergeAdditions } from "@/components/editor/merge";
import { Button, Toggle } from "@/components/ui/button";
import { Message } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { draftedPath } from "@/lib/core/drafting/drafted-path";
import { editsToWatch } from "@/lib/core/drafting/watch-mode";
import { readApp } from "@/lib/core/spec/read-app";
import { textBefore, useDraftDiff, useEditorProposal } from "./use-draft-diff";
import type { Proposal } from "./use-open-draft";

interface DraftBarProps extends BannerProps {
  isReviewing: boolean;
  onReview(isOn: boolean): void;
}

interface StageProps extends DraftBarProps {
  proposal: Proposal;
  onChange(proposal: Proposal | undefined): void;
}

/** Puts a draft that Sluice wrote into the editor, and offers to save or discard it. */
export function DraftBar(props: DraftBarProps) {
  const [proposal, onChange] = useEditorProposal();
  if (!proposal) return null;
  const stage = { ...props, proposal, onChange };
  return proposal.opened ? <OpenDraft {...stage} opened={proposal.opened} /> : <WaitingDraft {...stage} />;
}

/** The editor's text with the draft merged in. Undefined if they conflict, or if the result is invalid. */
function mergedWith({ base, yaml }: Proposal, { text, check }: AppEditorState): string | undefined {
  if (text === base.text) return yaml;
  const merged = mergeAdditions(base.text, text, yaml);
  return merged && check(merged).diagnostics.every(({ severity }) => severity !== "error") ? merged : undefined;
}

/** Opens the draft at once if there is no unsaved work, and otherwise asks first. */
function WaitingDraft({ proposal, onChange, className }: StageProps) {
  const store = useAppStore();
  const text = useAppEditor((state) => state.text);
  const isBlocked = useAppEditor((state) => hasUnsavedWork(state) && state.text !== proposal.base.text);
  const merged = useMemo(() => mergedWith(proposal, { ...store.getState(), text }), [proposal, store, text]);

  function open(after: string) {
    const { text: before, base, write } = store.getState();
    write(after);
    onChange({ ...proposal, opened: { before, after, stored: base.text } });
  }

  const openIfFree = useEffectEvent(() => {
    // Unsaved work may have been restored since this was rendered.
    const state = store.getState();
    if (hasUnsavedWork(state) && state.text !== proposal.base.text) return;
    const after = proposal.base.version > state.base.version ? undefined : mergedWith(proposal, state);
    // If it can't be merged, the draft opens on its own base version. The editor then offers to compare any newer one.
    if (after === undefined) state.discardFor(proposal.base);
    open(after ?? proposal.yaml);
  });
  useEffect(() => void (!isBlocked && proposal && openIfFree()), [isBlocked, proposal]);
  if (!isBlocked) return null;

  function replace() {
    const { base, discardFor } = store.getState();
    discardFor(base);
    toast("The draft has replaced your changes. Undo twice to bring them back.");
  }

  const actions = (
    <div className="flex flex-wrap gap-2">
      <Button size="sm" variant="ghost" onClick={() => onChange(undefined)}>
        Discard the draft
      </Button>
      <Button size="sm" onClick={replace}>
        Replace my changes
      </Button>
      {merged !== undefined && (
        <Button size="sm" variant="primary" onClick={() => open(merged)}>
          Add to my changes
        </Button>
      )}
    </div>
  );
  return (
    <Notice tone="warning" className={className} title={<Message text={`Draft: ${proposal.title}`} />} action={actions}>
      {merged === undefined
        ? "It isn't in the editor yet, because it can't be combined with your unsaved changes."
        : "It isn't in the editor yet, because you have unsaved changes."}
    </Notice>
  );
}

function OpenDraft(props: StageProps & Required<Pick<Proposal, "opened">>) {
  const { proposal, opened, onChange, className, isSaving, onSave, isReviewing, onReview } = props;
  const store = useAppStore();
  const { before, after, apps } = useDraftDiff(opened);
  const stored = useAppEditor(({ base }) => base.text);
  const valid = useAppEditor((state) => state.valid);
  const watching = apps ? editsToWatch(...apps) : [];

  const review = useEffectEvent(onReview);
  useEffect(() => {
    review(true);
    return () => review(false);
  }, []);

  useEffect(() => {
    const [without, withIt] = [opened.before, opened.after].map((text) => readApp(text, { isStored: true }).app);
    store.getState().select(null);
    if (without && withIt) store.setState({ drafted: draftedPath(without, withIt) });
    return () => store.setState({ drafted: undefined });
  }, [store, opened.before, opened.after]);

  // The draft is over once it is saved, discarded or undone.
  const endIfOver = useEffectEvent((_text: string, _stored: string) => {
    // Unsaved work may have been restored since this was rendered.
    const { text, base } = store.getState();
    if (text === textBefore(opened, base.text) || base.text === opened.after) onChange(undefined);
  });
  useEffect(() => endIfOver(after, stored), [after, stored]);

  function discard() {
    // Changes made since the draft opened are kept, unless they overlap the draft's.
    store.getState().write(merge(opened.after, after, opened.before) ?? before);
    onChange(undefined);
    toast("The draft is discarded. Undo brings it back.");
  }

  const actions = (
    <div className="flex flex-wrap gap-2">
      <Toggle isOn={isReviewing} onClick={() => onReview(!isReviewing)}>
        <GitCompare /> <span className="max-sm:sr-only">Review</span>
      </Toggle>
      <Button size="sm" disabled={isSaving} onClick={discard}>
        Discard
      </Button>
      {watching.length > 0 && (
        <Button size="sm" disabled={isSaving || !valid} onClick={() => store.getState().edit(watching) && onSave()}>
          <Eye /> Save in watch mode
        </Button>
      )}
      <Button size="sm" variant="primary" className="px-3" disabled={!valid} loading={isSaving} onClick={onSave}>
        Save
      </Button>
    </div>
  );
  return (
    <section aria-label="Draft" className="contents">
      <Notice className={className} action={actions}>
        <span className="font-medium">
          <Message text={`Draft: ${proposal.title}`} />
        </span>
        <span className="ml-2 text-muted">Nothing changes until you save.</span>
      </Notice>
    </section>
  );
}
