"use client";

import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Drafts } from "./use-draft";

interface DraftNoticesProps<Value> {
  drafts: Drafts<Value>;
  /** Whether a draft has nothing that the page doesn't have already. */
  isRedundant(value: Value): boolean;
  /** Says where a draft is from, when that isn't simply another tab. */
  originOf?(value: Value): string | undefined;
  className?: string;
}

/** Says when the browser can't keep a draft, and offers the drafts that other tabs have. */
export function DraftNotices<Value>({ drafts, isRedundant, originOf, className }: DraftNoticesProps<Value>) {
  return (
    <>
      {!drafts.isStored && (
        <Notice tone="warning" className={className}>
          This browser's storage is blocked or full, so your unsaved changes can't be kept. Save before you reload or
          close this tab.
        </Notice>
      )}
      {drafts.others
        .filter(({ value }) => !isRedundant(value))
        .map((draft) => (
          <Notice
            key={draft.key}
            className={className}
            action={
              <>
                <Button size="sm" onClick={() => drafts.restore(draft)}>
                  Open them here
                </Button>
                <Confirm
                  title="Delete these unsaved changes?"
                  description="This can't be undone. What is on this page stays as it is."
                  confirmLabel="Delete changes"
                  onConfirm={() => drafts.discard(draft)}
                  trigger={
                    <Button size="sm" variant="ghost">
                      Delete them
                    </Button>
                  }
                />
              </>
            }
          >
            There are unsaved changes from{" "}
            {originOf?.(draft.value) ?? (draft.isOpen ? "another tab" : "an earlier visit")}.{" "}
            {draft.changedAt && <RelativeTime date={new Date(draft.changedAt).toISOString()} className="text-muted" />}
          </Notice>
        ))}
    </>
  );
}
