/** One version of a pack, as it was typed. */
export interface PackText {
  name: string;
  /** Unset for a file or a draft that has not been saved. */
  version?: number;
  yaml: string;
  /** This text is included only because an app pins its version. It is not treated as the pack's current version. */
  isPinned?: boolean;
  /** Where it was read from, for diagnostics. */
  file?: string;
}

/** The packs that an app is read with: the ones that it names, and every required one. */
export interface PackLibrary {
  texts: PackText[];
  /** The names of all packs, for suggesting a fix to a misspelt one. Defaults to the names in `texts`. */
  names?: string[];
  /** There is no server to ask, so the library holds only files. */
  isOffline?: boolean;
}

export const builtInPrefix = "sluice/";

export function isBuiltInPack(name: string): boolean {
  return name.startsWith(builtInPrefix);
}

/** The library with `drafts` in place of the current versions of the same packs. */
export function withDrafts(library: PackLibrary, drafts: PackText[]): PackLibrary {
  const names = drafts.map(({ name }) => name);
  const others = library.texts.map((text) => (names.includes(text.name) ? { ...text, isPinned: true } : text));
  return { ...library, texts: [...drafts, ...others], names: library.names && [...library.names, ...names] };
}
