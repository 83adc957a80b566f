import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type YAMLMap } from "yaml";
import type { Path } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import { isLongerThan } from "@/lib/core/text";
import { parseYaml } from "@/lib/core/yaml";
import { quoted } from "./nearest";
import { reparseScalar } from "./reparse-scalar";
import type { Problem } from "./report";
import { explain, noBreakSpace, secondDocument, tooDeep, tooDense } from "./syntax-errors";
import type { MapEntry, ScalarNode, Span, Tree } from "./tree";

interface AliasUse {
  /** The path of the alias. For a merge, the path of the map that it is merged into. */
  at: Path;
  /** The path of the anchored value. */
  anchor: Path;
  merge: boolean;
}

/** A file that parsed without errors. */
export interface Source {
  type: "parsed";
  text: string;
  node: ParsedNode | null;
  /** With aliases and merge keys expanded. */
  tree: Tree;
  aliases: AliasUse[];
}

export type Parse = Source | { type: "malformed"; problems: Problem[] };

let last: { text: string; parse: Parse } | undefined;

/** Parses YAML or JSON. The last result is cached, since the editor queries the same text many times. */
export function parseSource(text: string): Parse {
  if (last?.text !== text) last = { text, parse: parseIncrementally(last?.parse, text) ?? parse(text) };
  return last.parse;
}

/** Most keystrokes fall inside one value, and a long file needn't be parsed again for them. */
function parseIncrementally(before: Parse | undefined, text: string): Source | undefined {
  if (before?.type !== "parsed" || before.aliases.length || isLongerThan(text, limits.fileBytes)) return undefined;
  const tree = reparseScalar(before, text, (value) => parsedOrNone(value)?.tree);
  if (!tree) return undefined;
  let whole: Source | undefined;
  return {
    type: "parsed",
    text,
    tree,
    aliases: [],
    get node() {
      whole ??= parsedOrNone(text);
      if (!whole) throw new Error("A change inside one value broke the file.");
      return whole.node;
    },
  };
}

function parsedOrNone(text: string): Source | undefined {
  const parsed = parse(text);
  return parsed.type === "parsed" ? parsed : undefined;
}

function parse(text: string): Parse {
  const problems: Problem[] = [];
  const fail = (span: Span, message: string, path: Path = []) => {
    problems.push({ severity: "error", message, path, span });
  };
  if (isLongerThan(text, limits.fileBytes)) {
    fail({ start: 0, end: 0 }, `The file is larger than the limit of ${formatBytes(limits.fileBytes)}. Shorten it.`);
    return { type: "malformed", problems };
  }

  const parsed = parseYaml(text, { schema: "core", resolveKnownTags: false, keepSourceTokens: true });
  if (parsed.type !== "parsed") {
    fail({ start: parsed.at, end: parsed.at + 1 }, parsed.type === "too deep" ? tooDeep : tooDense);
    return { type: "malformed", problems };
  }

  const [{ contents, errors, warnings }, second] = parsed.documents;
  // Later syntax errors are mostly caused by the first.
  const syntaxError = errors[0] ?? warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (syntaxError) {
    const [start, end] = syntaxError.pos;
    fail({ start, end }, explain(text, syntaxError));
    return { type: "malformed", problems };
  }
  if (second) {
    fail({ start: second.range[0], end: second.range[1] }, secondDocument);
    return { type: "malformed", problems };
  }

  const { tree, aliases } = expand(text, contents, fail);
  return problems.length ? { type: "malformed", problems } : { type: "parsed", text, node: contents, tree, aliases };
}

function isMergeKey(key: unknown): boolean {
  return isScalar(key) && key.type === "PLAIN" && key.source === "<<";
}

function expand(text: string, root: ParsedNode | null, fail: (span: Span, message: string, path?: Path) => void) {
  const anchors = new Map<string, Tree>();
  const aliases: AliasUse[] = [];
  let budget: number = limits.expansionBytes;

  function spanOf({ range: [start, end] }: ParsedNode): Span {
    while (end > start && /\s/.test(text.charAt(end - 1))) end--;
    return { start, end };
  }

  function refuse(span: Span, message: string, at: Path): Tree {
    fail(span, message, at);
    return { ...span, type: "scalar", value: null };
  }

  function read(node: ParsedNode | null, at: Path, near: Span, mergedInto?: Path): Tree {
    if (!node) return { start: near.end, end: near.end, at, type: "scalar", value: null };
    const span = spanOf(node);
    if (at.length > limits.fileDepth) return refuse(span, tooDeep, at);
    if (isAlias(node)) {
      const anchored = anchors.get(node.source);
      if (!anchored) {
        const hint = "Define it above, or put quotes around text that starts with `*`.";
        return refuse(span, `No anchor ${quoted(`&${node.source}`)} is complete before this alias. ${hint}`, at);
      }
      aliases.push({ at: mergedInto ?? at, anchor: anchored.at ?? [], merge: mergedInto !== undefined });
      return copy(anchored, mergedInto ?? at, span);
    }

    let tree: Tree;
    if (isMap(node)) {
      const entries = readEntries(node, at, span);
      const end = node.flow ? span.end : ownEnd(entries.at(-1)?.value, span);
      tree = { start: span.start, end, at, home: at, type: "map", entries };
    } else if (isSeq(node)) {
      const items = node.items.map((item, index) => read(item as ParsedNode, [...at, index], span, mergedInto));
      const end = node.flow ? span.end : ownEnd(items.at(-1), span);
      tree = { start: span.start, end, at, home: at, type: "list", items };
    } else tree = { start: span.start, end: span.end, at, type: "scalar", ...scalarOf(node.value, node.source) };
    if (node.anchor) anchors.set(node.anchor, tree);
    return tree;
  }

  function readEntries(node: YAMLMap.Parsed, at: Path, span: Span): MapEntry[] {
    const entries = new Map<string, MapEntry>();
    const own = new Set<string>();
    for (const pair of node.items) {
      if (!isScalar(pair.key)) {
        fail(span, "A key has to be plain text. If this is a `{{placeholder}}`, put quotes around the value.", at);
        continue;
      }
      const keySpan = spanOf(pair.key);
      const key = pair.key.source;
      if (/^\u00A0|:\u00A0/.test(key)) fail(keySpan, noBreakSpace, at);
      if (own.has(key)) fail(keySpan, `The key ${quoted(key)} is given twice. Keep one.`, [...at, key]);
      own.add(key);

      const value = read(pair.value, [...at, key], keySpan, isMergeKey(pair.key) ? at : undefined);
      if (!isMergeKey(pair.key)) {
        entries.delete(key);
        entries.set(key, { key, keySpan, value });
        continue;
      }
      for (const merged of value.type === "list" ? value.items : [value]) {
        if (merged.type !== "map") fail(keySpan, "`<<` merges maps. Give it an alias of one, such as `*name`.", at);
        else {
          for (const each of merged.entries.filter(({ key }) => !entries.has(key))) {
            entries.set(each.key, merged.via ? each : { ...each, value: copy(each.value, [...at, each.key]) });
          }
        }
      }
    }
    return [...entries.values()];
  }

  function copy(tree: Tree, at: Path, via = tree.via): Tree {
    if (budget < 0) return { ...tree, type: "scalar", value: null };
    budget -= 16 + (tree.type === "scalar" ? tree.end - tree.start : 0);
    const limit = formatBytes(limits.expansionBytes);
    if (budget < 0) return refuse(via ?? tree, `Aliases expand to more than the limit of ${limit}. Use fewer.`, at);
    if (at.length > limits.fileDepth) return refuse(via ?? tree, tooDeep, at);

    if (tree.type === "scalar") return { ...tree, at, via };
    const place = { at, home: at, via };
    if (tree.type === "list") {
      return { ...tree, ...place, items: tree.items.map((item, index) => copy(item, [...at, index], via)) };
    }
    const entries = tree.entries.map((each) => ({ ...each, value: copy(each.value, [...at, each.key], via) }));
    return { ...tree, ...place, entries };
  }

  return { tree: read(root, [], { start: 0, end: 0 }), aliases };
}

/** A block ends with its last value, not with the comments after it. */
function ownEnd(lastChild: Tree | undefined, span: Span): number {
  return lastChild ? (lastChild.via ?? lastChild).end : span.end;
}

function scalarOf(value: unknown, source: string): Pick<ScalarNode, "value" | "source"> {
  if (value === null || typeof value === "string") return { value };
  if (typeof value === "boolean") return { value, source };
  // JSON has no infinity, and a long run of digits is an id that a float would round.
  const exact =
    typeof value === "number" && Number.isFinite(value) && (Number.isSafeInteger(value) || /\D/.test(source.slice(1)));
  return exact ? { value, source } : { value: source };
}
