/** Thai, Japanese, Chinese and Korean characters. In these scripts, spaces don't mark where each word ends. */
export const unspacedRun = /[\u0e01-\u0e4e\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3]+/g;

/** Lower case, with no accents and no full-width forms, so that `Café` and `cafe` are the same word. */
export function normalizeForSearch(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

/** Each two neighbouring characters. A word in an unspaced run is found by its pairs, which needs no dictionary. */
export function characterPairs(run: string): string[] {
  return Array.from({ length: run.length - 1 }, (_, index) => run.slice(index, index + 2));
}
