import { usePathname, useRouter } from "next/navigation";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { useViewerId } from "@/components/shell/viewer";
import type { ProposedDraft } from "@/lib/core/drafting/proposed-draft";

/** A draft that Sluice wrote, while it waits to enter the editor or is being reviewed there. */
export interface Proposal extends ProposedDraft {
  /** Set once the draft is in the editor: the editor's text just before and just after, and the stored text then. */
  opened?: { before: string; after: string; stored: string };
}

/** This tab's proposed drafts, one for each user and app. They outlast a reload. */
const useProposals = create(
  persist<Record<string, Proposal | undefined>>(() => ({}), {
    name: "sluice:proposed-drafts",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function useProposal(appId: string) {
  const key = `${useViewerId()}:${appId}`;
  const proposal = useProposals((all) => all[key]);
  return [proposal, (next: Proposal | undefined) => useProposals.setState({ [key]: next })] as const;
}

/** Returns a function that opens a draft in its app's editor, from any page or from that editor. It saves nothing. */
export function useOpenDraft(): (draft: ProposedDraft) => void {
  const viewerId = useViewerId();
  const router = useRouter();
  const pathname = usePathname();
  return ({ appId, title, yaml, base }) => {
    const key = `${viewerId}:${appId}`;
    if (useProposals.getState()[key]?.yaml !== yaml) useProposals.setState({ [key]: { appId, title, yaml, base } });
    const editor = `/apps/${encodeURIComponent(appId)}`;
    if (pathname !== editor) router.push(editor);
  };
}
