import type { QueryKey } from "@tanstack/react-query";
import type { ActionResult } from "@/components/data/failure";
import type { Diagnostic } from "@/lib/core/errors";
import type { Version } from "./editor-state";

/** How the editor loads, checks and saves one file. It must stay the same object between renders. */
export interface DocumentStorage {
  /** A unique name for the file, used in the keys of its draft and its queries. */
  id: string;
  fileName: string;
  /** Versions before this one belong to a deleted file that had the same id. */
  firstVersion?: number;
  /** The queries that a save makes stale. The editor keeps its own under this key. */
  queryKey: QueryKey;
  current(): Promise<Version>;
  /** Unset for a file that has no versions. */
  history?: {
    versions(page: number): Promise<{ versions: VersionSummary[]; hasMore: boolean }>;
    textOf(version: number): Promise<string>;
  };
  /** Fails as `stale` unless `version` is still the current one. */
  save(draft: Version): Promise<ActionResult<{ version: number; diagnostics: Diagnostic[] }>>;
  /** The diagnostics that saving would give, without saving. */
  check(text: string): Promise<ActionResult<Diagnostic[]>>;
}

export type VersionedStorage = DocumentStorage & Required<Pick<DocumentStorage, "history">>;

export interface VersionSummary {
  version: number;
  author: string | null;
  /** Why it was made, for a version that nobody typed, such as one that follows a pack. */
  note?: string | null;
  createdAt: string;
}
