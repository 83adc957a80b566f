import type { Teammate } from "@/app/api/responses";
import { useList } from "@/components/data/use-json";

/** A link that was just made, and can't be shown again. */
export interface FreshLink {
  id: string;
  email: string;
  link: string;
}

export const roleOptions = [
  { value: "member", label: "Member", description: "Chats and makes pipelines, and sees only their own" },
  { value: "admin", label: "Admin", description: "Also edits apps and settings, and reads the whole audit log" },
] as const;

export const teamKey = ["team"];

export function useTeam(page: number) {
  return useList<{ users: Teammate[] }>(teamKey, "/api/v1/team", { page });
}
