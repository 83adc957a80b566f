/** Whether all of `text` fits `pattern`, where `*` is any run of characters. It never needs to go back. */
export function fitsWildcard(pattern: string, text: string): boolean {
  if (!pattern.includes("*")) return pattern === text;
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
