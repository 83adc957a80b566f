import { characterPairs, normalizeForSearch, unspacedRun } from "./words";

const kanji = /\p{Script=Han}/gu;
const loneKanji = /(?<!\p{Script=Han})\p{Script=Han}(?!\p{Script=Han})/gu;
const onlyHiragana = /^\p{Script=Hiragana}+$/u;

/** A passage as Postgres indexes it. Postgres splits text at spaces, so unspaced text is split here. */
export function passageWords(text: string): string {
  return spaced(text, (run) => [...characterPairs(run), ...(run.match(kanji) ?? [])]);
}

/** The same for a question. Hiragana mostly writes grammar, which is in every passage, so it counts only if it is all there is. */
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
