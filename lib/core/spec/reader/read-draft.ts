import type { z } from "zod";
import type { Json, Path } from "@/lib/core/json";
import { conform } from "./conform";
import type { Draft } from "./draft";
import type { Source } from "./parse-source";
import type { Place, Reading } from "./place";

/** What a kind of file needs besides its schema. */
export interface Dialect extends Pick<Reading, "vitalKeys" | "splicesLists"> {
  schema: z.ZodType;
  /** The file as people write it, for completion, where that differs from `schema`. */
  fileSchema?: z.ZodType;
  /** Moves blocks to their canonical places, before anything looks for them there. */
  arrange?: (root: Draft, place: Place) => Draft;
  fillerFor?: (root: Draft, text: string) => Reading["fill"];
  /** What else has to change when the value at `path` is edited, such as the references to an id. */
  dependentsOf?: (path: Path, before: Draft, readAfter: () => Draft) => Assignment[];
}

export interface Assignment {
  path: Path;
  value: Json;
}

/** A file in canonical spelling, not yet validated. */
export interface CanonicalDraft {
  text: string;
  draft: Draft;
  reading: Reading;
}

export function readDraft({ text, draft }: Source, dialect: Dialect): CanonicalDraft {
  const { schema, arrange, fillerFor, vitalKeys, splicesLists } = dialect;
  const reading: Reading = { root: draft, problems: [], explained: [], vitalKeys, splicesLists };
  const place: Place = { reading, path: [], unknownKeys: "warning" };
  reading.root = arrange?.(draft, place) ?? draft;
  reading.fill = fillerFor?.(reading.root, text);
  return { text, draft: conform(reading.root, schema, place), reading };
}
