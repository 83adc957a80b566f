import { characterPairs, normalizeForSearch, unspacedRun } from "./words";

const kanji = /\p{Script=Han}/gu;
const loneKanji = /(?<!\p{Script=Han})\p{Script=Han}(?!\p{Script=Han})/gu;
const onlyHiragana = /^\p{Script=Hiragana}+$/u;

/** A passage as Postgres indexes it. Postgres splits text at spaces, so unspaced text is split here. */
export function passageWords(text: string): string {
  return spaced(text, (run) => [...characterPairs(run), ...(run.match(kanji) ?? [])]);
}

/**
 * Splits a search query as `passageWords` splits a passage. Hiragana mostly writes grammar, which is in every passage,
 * so it is dropped unless the query has nothing else.
 */
export function questionWords(text: string): string {
  return spaced(text, (run) => {
    const words = [...characterPairs(run), ...(run.match(loneKanji) ?? [])];
    return onlyHiragana.test(text.replace(/[\p{P}\s]/gu, ""))
      ? words
      : words.filter((word) => !onlyHiragana.test(word));
  });
}

function spaced(text: string, split: (run: string) => string[]): string {
  return normalizeForSearch(text)
    .replace(/[\u3001-\u3003\u3008-\u301f\u30fb]/g, " ")
    .replace(unspacedRun, (run) => ` ${split(run).join(" ")} `);
}
