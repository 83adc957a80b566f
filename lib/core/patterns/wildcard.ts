/** Whether all of `text` matches `pattern`, where `*` is any run of characters. It never backtracks. */
export function fitsWildcard(pattern: string, text: string): boolean {
  const star = pattern.indexOf("*");
  if (star < 0) return pattern === text;
  // Most texts differ from the pattern in their first or last character, which is quicker to see than to split it.
  if ((star > 0 && pattern[0] !== text[0]) || (!pattern.endsWith("*") && pattern.at(-1) !== text.at(-1))) return false;
  const [first = "", ...pieces] = pattern.split("*");
  const last = pieces.pop() ?? "";
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces) {
    const index = text.indexOf(piece, position);
    if (index < 0) return false;
    position = index + piece.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}
