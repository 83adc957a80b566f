import { createScanner } from "jsonc-parser";

// An integer above 2^53 is a `bigint` in Sluice, since a `number` would round it. Node 20's JSON can neither read nor
// write one, so on the way in and out it is a marked string: its digits after a prefix that no outside text can guess.
const mark = `integer-${Math.random().toString(36).slice(2)}:`;
const markedInJson = new RegExp(`"${mark}(-?\\d+)"`, "g");

// Libraries call `JSON.stringify` themselves, where a `bigint` would throw. This way they write its digits as text.
Object.defineProperty(BigInt.prototype, "toJSON", {
  configurable: true,
  writable: true,
  value(this: bigint) {
    return this.toString();
  },
});

/** Whether the text is an integer that a `number` can't hold exactly. */
export function isBigInteger(text: string): boolean {
  return /^-?[1-9]\d{15,}$/.test(text) && !Number.isSafeInteger(Number(text));
}

/** Replaces each big integer in JSON text with a marked string. The text may be any whole lines of a document. */
export function markInJson(text: string): string {
  if (!/(?<![\d."])\d{16}/.test(text)) return text;
  const scanner = createScanner(text, true);
  let marked = "";
  let copied = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (!isBigInteger(token)) continue;
    marked += `${text.slice(copied, scanner.getTokenOffset())}"${mark}${token}"`;
    copied = scanner.getPosition();
  }
  return marked + text.slice(copied);
}

/** JSON text with each marked string as the integer that it stands for. */
export function unmarkInJson(text: string): string {
  return text.replace(markedInJson, "$1");
}

/** A replacer for `JSON.stringify` that writes a `bigint` as a marked string. */
export function markBigInteger(this: Record<string, unknown>, key: string, value: unknown): unknown {
  return typeof this[key] === "bigint" ? `${mark}${value}` : value;
}

/** A copy with marked strings in place of big integers, for a library whose output then goes to `unmarkInJson`. */
export function markedCopy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value, markBigInteger));
}

/** The integer that a marked string stands for, or nothing for any other value. */
export function markedInteger(value: unknown): bigint | undefined {
  return typeof value === "string" && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : undefined;
}
