"use client";

import { type ReactNode, useMemo } from "react";
import { outsideToolsOf } from "@/components/app-editor/outside-tools";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { DocumentForm } from "@/components/editor/document-form";
import { OffersContext } from "@/components/forms/offers";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import { turnOnModule } from "@/lib/core/forms/permissions";

/** Binds the fields inside it to the app's text, and gives them the app's tools to choose from. */
export function AppForm({ children }: { children(locked: boolean): ReactNode }) {
  const app = useAppEditor((state) => state.app);
  const appId = useAppEditor((state) => (state.packName ? undefined : state.appId));
  const check = useAppEditor((state) => state.check);
  const tools = useAppEditor((state) => state.tools);
  const recordedCalls = useAppEditor((state) => state.recordedCalls);
  const outsideTools = useMemo(() => outsideToolsOf({ app, recordedCalls }), [app, recordedCalls]);
  const moreTools = moduleDeclarations
    .filter(({ id }) => !(id in app.tools.modules))
    .flatMap((module) => module.tools.map((tool) => ({ tool, edits: turnOnModule(app, tool) })));

  return (
    <OffersContext value={{ appId, tools, moreTools, outsideTools }}>
      <DocumentForm read={check}>{children}</DocumentForm>
    </OffersContext>
  );
}
