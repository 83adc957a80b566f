import { convert } from "html-to-text";
import { limits } from "@/lib/core/limits";

const plainly = { wordwrap: false, limits: { maxDepth: 200 } } as const;
const headings = ["h1", "h2", "h3", "h4", "h5", "h6"];
const laterCells = ["td + td", "td + th", "th + td", "th + th"];

/**
 * Cuts a page after `limits.pageTags` tags. The parser's time grows with the square of a page's nesting, and the server
 * does nothing else meanwhile.
 */
export function firstTagsOf(html: string): string {
  let count = 0;
  for (const { index } of html.matchAll(/<\/?[a-z]/gi)) {
    if (++count > limits.pageTags) return html.slice(0, index);
  }
  return html;
}

/** An HTML page as plain text. With `mainOnly`, only its main content. */
export function htmlToText(html: string, url: string, mainOnly: boolean): string {
  const skipped = ["title", "img", "svg", "noscript", "template", ...(mainOnly ? ["nav", "aside", "footer"] : [])];
  const pathRewrite = (href: string) => URL.parse(href, url)?.href ?? href;
  return convert(html, {
    ...plainly,
    baseElements: { selectors: mainOnly && /<(main|article)\b/i.test(html) ? ["main", "article"] : ["body"] },
    selectors: [
      ...skipped.map((selector) => ({ selector, format: "skip" })),
      ...headings.map((selector) => ({ selector, options: { uppercase: false } })),
      { selector: "a", options: { pathRewrite, hideLinkHrefIfSameAsText: true } },
      { selector: 'a[href^="mailto:"]', format: "anchor", options: { hideLinkHrefIfSameAsText: true } },
      { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
      ...laterCells.map((selector) => ({ selector, format: "inlineSurround", options: { prefix: " | " } })),
    ],
  }).trim();
}

export function titleOf(html: string): string {
  return convert(/<title\b[^>]{0,200}>([^<]{0,1000})/i.exec(html)?.[1] ?? "", plainly);
}
