import type { z } from "zod";
import type { ReadPosition } from "./reader/place";
import type { Tree } from "./reader/tree";

/** What the reader accepts for a declaration beyond its canonical form and its `aliases`. */
export interface Spelling {
  /** The key that a bare value stands for, as `credential: main` does for `credential: {ref: main}`. */
  shorthand?: string;
  /** Turns another shape into the declared one. */
  reshape?: (tree: Tree, place: ReadPosition) => Tree;
  /** Runs last, once everything inside is respelled. */
  finish?: (tree: Tree, place: ReadPosition) => Tree;
  /** What a message calls one of the enum's values or the union's types, such as "event". */
  noun?: string;
  /** Keys that `reshape` takes away, so that a typo of one can be recognised. */
  otherKeys?: readonly string[];
  /** Other words for an enum's values. */
  synonyms?: Record<string, string>;
  /** Keys that are accepted and mean nothing to Sluice. */
  ignored?: readonly string[];
  /** Keys, types or values that other tools have and Sluice doesn't. They are named, not treated as typos. */
  unsupported?: readonly string[];
  /** Keys that Sluice can neither honour nor safely ignore, each with the rest of a sentence that says why. */
  refused?: Record<string, string>;
  /** How to treat an unknown key here and below. It is a warning unless set. */
  unknownKeys?: "error" | "warning" | "ignored";
}

const spellings = new WeakMap<z.core.$ZodType, Spelling>();

/** Registers the other ways in which a file may write this schema's value, and returns the schema. */
export function withSpellings<Schema extends z.ZodType>(schema: Schema, spelling: Spelling): Schema {
  spellings.set(schema, { ...spellings.get(schema), ...spelling });
  return schema;
}

/** A label or a check makes a copy of a schema, which is spelled like the original. */
export function spellingOf(schema: z.core.$ZodType): Spelling {
  const { parent } = schema._zod;
  return { ...(parent && spellingOf(parent)), ...spellings.get(schema) };
}
