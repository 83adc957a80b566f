// Rough measures that are taken before a script is parsed, since the parser is not linear on every text.

/**
 * The text's length times its number of substitutions and here-documents, since the parser may scan the whole text for
 * each. `nestingOf` is not enough, since a quoted `)` or `}` makes it miss one that is still open.
 */
export function parsingCostOf(text: string): number {
  return text.length * (text.match(/[$<>]\(|<<|\$\{(?![^}'"`\\]{0,200}\})/g)?.length ?? 0);
}

/** How deep substitutions nest. The parser scans the rest of the text again for each `$(` that isn't closed. */
export function nestingOf(text: string): number {
  let open = 0;
  let deepest = 0;
  for (const [mark] of text.matchAll(/[$<>]\(|\$\{|[)}]/g)) {
    open = mark.length === 2 ? open + 1 : Math.max(0, open - 1);
    deepest = Math.max(deepest, open);
  }
  return deepest;
}
