"use client";

import { ImageOff } from "lucide-react";
import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { cn } from "./cn";
import { CopyButton } from "./copy-button";
import { LongText } from "./long-text";
import { scrollsByKeyboard } from "./scrolls-by-keyboard";

const outside = { target: "_blank", rel: "noreferrer", className: "link" };

const components: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} {...outside}>
        {children}
      </a>
    ) : (
      children
    ),
  // Loading an image would let a model send what it knows to any address.
  img: ({ src, alt }) => (
    <span
      title={typeof src === "string" ? src : undefined}
      className="rounded bg-hover px-1.5 py-0.5 text-muted text-xs"
    >
      <ImageOff className="mr-1 inline size-3" />
      {alt || "Image"}
    </span>
  ),
  pre({ node, children }) {
    const [code] = node?.children ?? [];
    const [text] = code?.type === "element" ? code.children : [];
    return (
      <div className="flex rounded-lg border bg-panel">
        <pre ref={scrollsByKeyboard} className="flex-1 overflow-x-auto rounded-lg py-2.5 pl-3 text-xs leading-5">
          {children}
        </pre>
        {text?.type === "text" && <CopyButton text={text.value} label="Copy the code" className="m-1.5 shrink-0" />}
      </div>
    );
  },
  table: ({ children }) => (
    <div ref={scrollsByKeyboard} className="overflow-x-auto rounded-lg border">
      <table className="wrap-normal w-full text-sm">{children}</table>
    </div>
  ),
};

const prose = cn(
  "wrap-anywhere min-w-0 space-y-3 text-base",
  "[&_:is(h1,h2,h3,h4,h5,h6)]:font-semibold [&_:is(h1,h2)]:tracking-tight [&_h1]:text-xl [&_h2]:text-lg [&_strong]:font-semibold",
  "[&_:is(ul,ol)]:space-y-1 [&_:is(ul,ol)]:pl-5 [&_li]:marker:text-muted [&_ol]:list-decimal [&_ul]:list-disc",
  "[&_blockquote]:border-line-strong [&_blockquote]:border-l-2 [&_blockquote]:pl-3 [&_blockquote]:text-muted",
  "[&_:not(pre)>code]:rounded [&_:not(pre)>code]:bg-hover [&_:not(pre)>code]:px-1 [&_:not(pre)>code]:py-px [&_:not(pre)>code]:text-[0.9em]",
  "[&_:is(th,td)]:px-3 [&_:is(th,td)]:py-1.5 [&_td]:border-t [&_th]:bg-panel [&_th]:text-left [&_th]:font-medium",
);

/** Parsing slows sharply with length and overflows the stack with depth, so such text is shown as it is. */
function isTooComplex(text: string): boolean {
  return text.length > 60_000 || /(?:[>*+-] ?){200}|[[(_]{200}/.test(text);
}

/** Markdown from a model or a file. HTML in it stays text, and no image is loaded. */
export const Markdown = memo(function Markdown({ text, className }: { text: string; className?: string }) {
  return (
    <div className={cn(prose, className)}>
      {isTooComplex(text) ? (
        <LongText text={text} />
      ) : (
        <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
          {text}
        </ReactMarkdown>
      )}
    </div>
  );
});
