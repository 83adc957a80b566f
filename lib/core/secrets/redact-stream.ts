import { replaceSpans, type SecretSpan } from "./find-secrets";

/**
 * Redacts a text that comes in pieces. It holds back the last `holdBack` characters, which must be enough to recognise
 * the start of any secret, and it cuts only between words and outside a secret.
 */
export function redactStream(find: (text: string) => SecretSpan[], mark: string, holdBack: number) {
  let buffer = "";
  let nextLook = holdBack;

  function release(spans: SecretSpan[], upTo: number): string {
    const passed = replaceSpans(
      buffer.slice(0, upTo),
      spans.filter(({ end }) => end <= upTo),
      () => mark,
    );
    buffer = buffer.slice(upTo);
    return passed;
  }

  /** Scripts that are written without spaces can be cut after any character. */
  function wordStartBefore(position: number): number {
    let start = Math.max(0, position);
    while (start > 0 && !/[\s\u0e00-\ud7ff]/.test(buffer.charAt(start - 1))) start--;
    return start;
  }

  return {
    push(piece: string): string {
      buffer += piece;
      if (buffer.length <= nextLook) return "";
      const spans = find(buffer);
      let upTo = wordStartBefore(buffer.length - holdBack);
      for (const { from, end } of spans.toReversed()) if (from < upTo && end >= upTo - 1) upTo = wordStartBefore(from);
      const passed = release(spans, upTo);
      // A long buffer is searched again only when it has doubled, which keeps the work linear.
      nextLook = buffer.length > 1000 ? buffer.length * 2 : holdBack;
      return passed;
    },
    end: () => release(find(buffer), buffer.length),
  };
}
