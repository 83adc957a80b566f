import { useQuery } from "@tanstack/react-query";
import type { Credential } from "@/app/api/responses";
import { fetchJson } from "@/components/data/fetch-json";
import { useList } from "@/components/data/use-json";

export const scopes = {
  system_wide: { label: "Everyone, in every app", forApp: false, adminOnly: true },
  per_app_shared: { label: "Everyone, in one app", forApp: true, adminOnly: true },
  per_user: { label: "Only me, in every app", forApp: false, adminOnly: false },
  per_app_per_user: { label: "Only me, in one app", forApp: true, adminOnly: false },
};

export type Scope = keyof typeof scopes;

export const credentialsKey = ["credentials"];

type CredentialsPage = { credentials: Credential[]; hasMore: boolean };

export function useCredentialsPage(page: number) {
  return useList<CredentialsPage>(credentialsKey, "/api/v1/credentials", { page, limit: 25 });
}

/** Every credential, from all pages of the list, for a picker. */
export function useCredentials() {
  return useQuery({
    queryKey: credentialsKey,
    async queryFn() {
      const credentials: Credential[] = [];
      for (let page = 1; ; page++) {
        const answer = await fetchJson<CredentialsPage>(`/api/v1/credentials?page=${page}&limit=200`);
        credentials.push(...answer.credentials);
        if (!answer.hasMore) return { credentials };
      }
    },
  });
}
