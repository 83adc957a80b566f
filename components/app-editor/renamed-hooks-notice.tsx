"use client";

import { useMemo } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { staleReferences } from "@/lib/core/spec/hooks/test-references";
import { useAppEditor } from "./use-app-editor";

/** Offers to update the tests that name a hook which was renamed in the text. Renaming in a form does that itself. */
export function RenamedHooksNotice() {
  const app = useAppEditor((state) => state.app);
  const savedApp = useAppEditor((state) => state.savedApp);
  const edit = useAppEditor((state) => state.edit);
  const stale = useMemo(() => (savedApp ? staleReferences(savedApp, app) : []), [savedApp, app]);
  if (stale.length === 0) return null;

  const update = () => edit(stale.map(({ path, newId }) => ({ type: "set", path, value: newId })));
  const renamings = new Set(stale.map(({ id, newId }) => `\`${id}\` is now \`${newId}\`.`));
  return (
    <Notice
      className="m-3"
      action={
        <Button size="sm" onClick={update}>
          Update the tests
        </Button>
      }
    >
      {[...renamings].join(" ")}
    </Notice>
  );
}
