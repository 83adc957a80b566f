const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

/** No UTF-16 unit takes more than three bytes, so most text needs no encoding to answer this. */
export function isLongerThan(text: string, maxBytes: number): boolean {
  return text.length > maxBytes || (text.length * 3 > maxBytes && byteLength(text) > maxBytes);
}

/** The longest start of `text` that fits, cut at a code point. */
export function headOf(text: string, maxBytes: number): string {
  const { read } = encoder.encodeInto(text, new Uint8Array(Math.min(maxBytes, text.length * 3)));
  return text.slice(0, read);
}

/** The longest end of `text` that fits, cut at a code point. */
export function tailOf(text: string, maxBytes: number): string {
  if (maxBytes <= 0) return "";
  const bytes = encoder.encode(text.slice(-maxBytes - 1)).subarray(-maxBytes);
  const firstWhole = bytes.findIndex((byte) => byte >> 6 !== 0b10);
  return firstWhole < 0 ? "" : decoder.decode(bytes.subarray(firstWhole));
}

/** Keeps the start and the end of a long text within `maxBytes`, and says how much is missing between them. */
export function cutMiddle(text: string, maxBytes: number): string {
  if (!isLongerThan(text, maxBytes)) return text;
  const notice = `\n[… cut here: ${byteLength(text)} bytes in all, over the limit of ${maxBytes} …]\n`;
  const half = Math.max(0, Math.floor((maxBytes - byteLength(notice)) / 2));
  return headOf(text, half) + notice + tailOf(text, half);
}

/** Shortens a text to `maxBytes` and an ellipsis, for a label or a message. */
export function excerpt(text: string, maxBytes = 120): string {
  return isLongerThan(text, maxBytes) ? `${headOf(text, maxBytes)}…` : text;
}

/** Replaces NUL and unpaired surrogates, which Postgres can't store, with visible replacement characters. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "␀");
}

/** A number with its noun in the singular or plural, such as "1 step" or "1,200 steps". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
