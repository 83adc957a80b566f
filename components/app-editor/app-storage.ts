import { checkDraftAction, saveAppAction } from "@/app/actions/apps";
import type { StoredApp } from "@/app/api/responses";
import { appsKey } from "@/components/apps/queries";
import { fetchJson } from "@/components/data/fetch-json";
import type { DocumentStorage } from "@/components/editor/document-storage";

export function appStorage(appId: string, firstVersion: number): DocumentStorage {
  const path = `/api/v1/apps/${appId}`;
  return {
    id: `app:${appId}`,
    fileName: `${appId}.yaml`,
    firstVersion,
    queryKey: appsKey,
    current: () => fetchJson<StoredApp>(path).then(({ version, yaml }) => ({ version, text: yaml })),
    history: {
      versions: (page) => fetchJson(`${path}/versions?page=${page}`),
      textOf: (version) => fetchJson<{ yaml: string }>(`${path}/versions/${version}`).then(({ yaml }) => yaml),
    },
    save: ({ text, version }) => saveAppAction({ appId, yaml: text, replaces: version }),
    check: (yaml) => checkDraftAction({ appId, yaml }),
  };
}
