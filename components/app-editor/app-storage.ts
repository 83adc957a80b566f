import { checkDraftAction, saveAppAction } from "@/app/actions/apps";
import { appsKey } from "@/components/apps/queries";
import { fetchJson } from "@/components/data/fetch-json";
import type { DocumentStorage } from "@/components/editor/document-storage";

type YamlVersion = { version: number; yaml: string };

export function appStorage(appId: string, firstVersion: number): DocumentStorage {
  return {
    id: `app:${appId}`,
    fileName: `${appId}.yaml`,
    firstVersion,
    queryKey: appsKey,
    ...yamlReaders(`/api/v1/apps/${appId}`),
    save: ({ text, version }) => saveAppAction({ appId, yaml: text, replaces: version }),
    check: (yaml) => checkDraftAction({ appId, yaml }),
  };
}

/** Reads the current text and the history of the app or the pack whose route is `path`. */
export function yamlReaders(path: string): Pick<DocumentStorage, "current" | "history"> {
  return {
    current: () => fetchJson<YamlVersion>(path).then(({ version, yaml }) => ({ version, text: yaml })),
    history: {
      versions: (page) => fetchJson(`${path}/versions?page=${page}`),
      textOf: (version) => fetchJson<YamlVersion>(`${path}/versions/${version}`).then(({ yaml }) => yaml),
    },
  };
}
