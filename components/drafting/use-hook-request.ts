import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

interface HookRequest {
  isOpen: boolean;
  appId?: string;
  /** What the hook should do, in the user's words. */
  request: string;
}

/** The state of the dialog that drafts a hook from words. The words outlast closing it, and a reload. */
export const useHookRequest = create(
  persist<HookRequest>(() => ({ isOpen: false, request: "" }), {
    name: "sluice:hook-request",
    storage: createJSONStorage(() => sessionStorage),
    partialize: (state) => ({ ...state, isOpen: false }),
  }),
);

/** Opens the dialog. With no `words`, it has those that were typed there last. */
export function describeHook(appId: string | undefined, words = ""): void {
  useHookRequest.setState((last) => ({ isOpen: true, appId: appId ?? last.appId, request: words || last.request }));
}
