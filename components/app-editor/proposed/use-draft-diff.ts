import { useMemo } from "react";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { readApp } from "@/lib/core/spec/read-app";
import { type Proposal, useProposal } from "./use-open-draft";

/** The draft for the file that is in the editor. A pack never has one. */
export function useEditorProposal() {
  return useProposal(useAppEditor(({ appId, packName }) => (packName ? "" : appId)));
}

/** The text that an open draft is compared with. Once another version is merged in or saved, it is that version's. */
export function textBefore({ before, stored }: NonNullable<Proposal["opened"]>, storedNow: string): string {
  return storedNow === stored ? before : storedNow;
}

/** The editor's text without and with an open draft, and the apps that they give by themselves, without their packs. */
export function useDraftDiff(opened: NonNullable<Proposal["opened"]>) {
  const before = useAppEditor(({ base }) => textBefore(opened, base.text));
  const after = useAppEditor(({ text }) => text);
  const appBefore = useMemo(() => readApp(before, { isStored: true }).app, [before]);
  const appAfter = useMemo(() => readApp(after, { isStored: true }).app, [after]);
  return { before, after, apps: appBefore && appAfter ? ([appBefore, appAfter] as const) : undefined };
}
