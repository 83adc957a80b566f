"use client";

import { createContext, type ReactNode, use, useMemo } from "react";
import type { Role } from "@/lib/core/roles";

const ViewerContext = createContext<{ id: string; role: Role }>({ id: "", role: "member" });

/** Lets pages hide what the signed-in person may not do. It is only a convenience: the services check permissions. */
export function Viewer({ id, is, children }: { id: string; is: Role; children: ReactNode }) {
  const viewer = useMemo(() => ({ id, role: is }), [id, is]);
  return <ViewerContext value={viewer}>{children}</ViewerContext>;
}

export const useViewerId = () => use(ViewerContext).id;
export const useRole = () => use(ViewerContext).role;
export const useIsAdmin = () => useRole() !== "member";

export function ForAdmins({ children }: { children: ReactNode }) {
  return useIsAdmin() ? children : null;
}

/** The links of a menu, without those that lead to an admin's page. */
export function useAllowed<Link extends { label: string; adminOnly?: boolean }>(links: readonly Link[]): Link[] {
  const isAdmin = useIsAdmin();
  return links.filter(({ adminOnly }) => isAdmin || !adminOnly);
}
