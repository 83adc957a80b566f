export interface TextChange {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/** The one change, as short as it can be, that turns `before` into `after`. */
export function changeBetween(before: string, after: string): TextChange {
  const shared = Math.min(before.length, after.length);
  let head = 0;
  while (head < shared && before[head] === after[head]) head++;
  if (isInsidePair(before, head)) head--;
  let tail = 0;
  while (tail < shared - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (isInsidePair(before, before.length - tail)) tail--;
  return { rangeOffset: head, rangeLength: before.length - head - tail, text: after.slice(head, after.length - tail) };
}

function isInsidePair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}
