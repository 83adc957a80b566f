import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { z } from "zod";
import { useViewerId } from "@/components/shell/viewer";
import { browserDrafts } from "./browser-drafts";
import type { Draft } from "./draft-storage";

interface DraftOptions<Value> {
  /** A unique name for the document. */
  id: string;
  schema: z.ZodType<Value>;
  /** The unsaved work, if there is any. It must stay the same object until it changes. */
  unsaved: Value | undefined;
  /** Puts a draft on the page. */
  onRestore(value: Value): void;
  /** A draft for which this returns false is offered to the user, but not restored automatically. */
  fits?(value: Value): boolean;
}

export interface Drafts<Value> {
  /** False while the browser refuses to store what is unsaved. */
  isStored: boolean;
  others: Draft<Value>[];
  restore(draft: Draft<Value>): void;
  discard(draft: Draft<Value>): void;
}

/** Keeps unsaved work in the browser, and restores it when the same user returns. Show the result in `DraftNotices`. */
export function useDraft<Value extends object>(options: DraftOptions<Value>): Drafts<Value> {
  const { id, schema, unsaved, onRestore, fits = () => true } = options;
  const name = `sluice:draft:${useViewerId()}:${id}`;
  const kind = useMemo(() => ({ name, schema }), [name, schema]);
  const [hasResumed, setResumed] = useState(false);
  const [isStored, setStored] = useState(true);
  const [others, setOthers] = useState<Draft<Value>[]>([]);

  const resume = useEffectEvent(() => {
    const value = browserDrafts.resume(kind, fits);
    if (value) onRestore(value);
    setResumed(true);
  });
  useEffect(() => {
    const readOthers = () => setOthers(browserDrafts.others(kind));
    resume();
    readOthers();
    addEventListener("storage", readOthers);
    return () => removeEventListener("storage", readOthers);
  }, [kind]);

  useEffect(() => {
    if (!hasResumed) return;
    browserDrafts.keep(kind, unsaved);
    setStored(browserDrafts.isStored(kind));
  }, [kind, hasResumed, unsaved]);

  return {
    isStored,
    others,
    restore(draft) {
      browserDrafts.take(kind, draft);
      onRestore(draft.value);
      setOthers(browserDrafts.others(kind));
    },
    discard({ key }) {
      browserDrafts.remove(key);
      setOthers(browserDrafts.others(kind));
    },
  };
}
