import { changeBetween } from "@/lib/core/text-change";
import type { ScalarNode, Span, Tree } from "./tree";

/** Characters that have no special meaning inside a YAML scalar, whatever surrounds them. */
const inert = /^[\w ./-]*$/;

/**
 * Updates a tree without a full parse, if `text` differs from `before` only inside one single-line string. Only that
 * string is parsed, by `read`, and the offsets after it are shifted. Returns undefined for any other change.
 */
export function reparseScalar(
  before: { text: string; tree: Tree },
  text: string,
  read: (value: string) => Tree | undefined,
): Tree | undefined {
  const { rangeOffset: start, rangeLength, text: typed } = changeBetween(before.text, text);
  const end = start + rangeLength;
  if (!inert.test(typed + before.text.slice(start, end))) return undefined;
  const old = scalarAround(before.tree, { start, end });
  if (typeof old?.value !== "string") return undefined;

  const growth = typed.length - rangeLength;
  const written = text.slice(old.start, old.end + growth);
  const now = /^[|>]|[\r\n]/.test(written) ? undefined : read(`${written}\n`);
  if (now?.type !== "scalar" || typeof now.value !== "string") return undefined;
  if (now.start > 0 || now.end < written.length) return undefined;

  const move = (offset: number) => (offset < old.end ? offset : offset + growth);
  const spanOf = (span: Span) => ({ start: move(span.start), end: move(span.end) });
  const moved = (tree: Tree): Tree => {
    if (tree.end < old.start) return tree;
    const next = { ...tree, start: move(tree.start), end: move(tree.end) };
    if (next.type === "scalar") return tree === old ? { ...next, value: now.value } : next;
    if (next.type === "list") return { ...next, items: next.items.map(moved) };
    const entries = next.entries.map(({ key, keySpan, value }) => ({
      key,
      keySpan: spanOf(keySpan),
      value: moved(value),
    }));
    return { ...next, entries };
  };
  return moved(before.tree);
}

/**
 * The scalar that contains the span. Its first character must be outside the span, since that sets the scalar's style.
 */
function scalarAround(tree: Tree, span: Span): ScalarNode | undefined {
  const holds = ({ start, end }: Span) => start < span.start && span.end <= end;
  if (tree.type === "scalar") return holds(tree) ? tree : undefined;
  const child = (tree.type === "list" ? tree.items : tree.entries.map(({ value }) => value)).find(holds);
  return child && scalarAround(child, span);
}
