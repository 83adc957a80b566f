import type { z } from "zod";
import type { Json, Path } from "@/lib/core/json";
import { conform } from "./conform";
import type { Source } from "./parse-source";
import type { Reading, ReadPosition } from "./place";
import type { Tree } from "./tree";

/** How one kind of file is read: an app, a pack or a pipeline. */
export interface FileFormat extends Pick<Reading, "strictKeys" | "splicesLists"> {
  schema: z.ZodType;
  /** The file as people write it, for completion, where that differs from `schema`. */
  fileSchema?: z.ZodType;
  /** Moves blocks to their canonical places, before anything looks for them there. */
  arrange?: (root: Tree, place: ReadPosition) => Tree;
  fillerFor?: (root: Tree, text: string) => Reading["fill"];
  /** What else has to change when the value at `path` is edited, such as the references to an id. */
  dependentsOf?: (path: Path, before: Tree, readAfter: () => Tree) => Assignment[];
}

export interface Assignment {
  path: Path;
  value: Json;
}

/** A file in canonical spelling, not yet validated. */
export interface CanonicalTree {
  text: string;
  tree: Tree;
  reading: Reading;
}

/** Rewrites a parsed file in canonical spelling, and fills in its variables. `validate` checks the result. */
export function readTree({ text, tree }: Source, dialect: FileFormat): CanonicalTree {
  const { schema, arrange, fillerFor, strictKeys, splicesLists } = dialect;
  const reading: Reading = { root: tree, problems: [], explained: [], strictKeys, splicesLists };
  const place: ReadPosition = { reading, path: [], unknownKeys: "warning" };
  reading.root = arrange?.(tree, place) ?? tree;
  reading.fill = fillerFor?.(reading.root, text);
  return { text, tree: conform(reading.root, schema, place), reading };
}
