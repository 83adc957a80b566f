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
  /** Keys that `reshape` consumes. They are listed so that a typo of one can be recognised. */
  otherKeys?: readonly string[];
  /** Other words for an enum's values. */
  synonyms?: Record<string, string>;
  /** Keys that are accepted and mean nothing to Sluice. */
  ignored?: readonly string[];
  /**
   * Keys, types or values that other products have and Sluice doesn't. They are reported as unsupported, not as typos.
   */
  unsupported?: readonly string[];
  /** Keys that Sluice can neither support nor safely ignore. Each maps to the error message that follows its name. */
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

/**
 * A schema's spellings, including those of the schema that it was copied from, since `.meta()` and `.check()` make
 * copies.
 */
export function spellingOf(schema: z.core.$ZodType): Spelling {
  const { parent } = schema._zod;
  return { ...(parent && spellingOf(parent)), ...spellings.get(schema) };
}
