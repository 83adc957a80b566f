import { DraftStorage } from "./draft-storage";

/** This tab's drafts. */
export const browserDrafts = new DraftStorage(() => ({ local: localStorage, session: sessionStorage }));

// These listeners are never removed, since a tab keeps its drafts while it shows another page of Sluice.
if (typeof window !== "undefined") {
  addEventListener("pagehide", () => browserDrafts.setOpen(false));
  addEventListener("pageshow", () => browserDrafts.setOpen(true));
  addEventListener("beforeunload", (event) => browserDrafts.hasUnstored() && event.preventDefault());
}
