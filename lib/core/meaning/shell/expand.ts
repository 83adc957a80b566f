import { expand as expandBraces } from "brace-expansion";
import {
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  parse,
  type SyntaxNode,
  type Word as WordNode,
  type WordPart,
} from "unbash";
import { type Command, literal, unknownText, type Word } from "@/lib/core/meaning/meaning";
import { withHome } from "@/lib/core/meaning/paths";
import { excerpt } from "@/lib/core/text";
import type { ShellState } from "./shell-state";

/** Reads the script inside `$(…)` or `<(…)`, and gives what it prints. */
export type Substitute = (script: ParsedScript) => Word[];

const mostAlternatives = 256;
const longestBraces = 2000;

/** The words that bash makes of one word: braces, `~`, variables and substitutions, split at spaces unless quoted. */
export function expandWord(node: WordNode, scope: ShellState, substitute: Substitute): Word[] {
  if (!node.parts) return [expandTilde(literal(node.value), node.text, scope)];
  return alternativesOf(node, scope).flatMap((alternative) => {
    const words = alternative.parts
      ? expandParts(alternative.parts, false, scope, substitute)
      : [literal(alternative.value)];
    return words.map((word) => expandTilde({ ...word, written: node.value }, alternative.text, scope));
  });
}

/** The value of an assignment or a here-string, which bash doesn't split. */
export function expandUnsplit(node: WordNode, scope: ShellState, substitute: Substitute): Word[] {
  const words = node.parts ? expandParts(node.parts, true, scope, substitute) : [literal(node.value)];
  return words.map((word) => expandTilde(word, node.text, scope));
}

/** Joins the parts of one word. A part that holds a list, or unquoted spaces, ends one word and starts the next. */
export function expandParts(
  parts: readonly WordPart[],
  isQuoted: boolean,
  scope: ShellState,
  substitute: Substitute,
): Word[] {
  const words: (Word & { from: Command[] })[] = [];
  let isOpen = false;

  function append({ text, unknown, isGlob, from = [] }: Word): void {
    scope.collector.spend(text.length + from.length + 1);
    const word = (isOpen && words.pop()) || { ...literal(""), from: [] as Command[] };
    word.text += text;
    word.unknown ??= unknown;
    word.isGlob ||= isGlob;
    for (const command of from) word.from.push(command);
    words.push(word);
    isOpen = true;
  }

  function add(part: WordPart, quoted: boolean): void {
    if (part.type === "DoubleQuoted" || part.type === "LocaleString") {
      if (part.parts.length === 0) append(literal(""));
      for (const inner of part.parts) add(inner, true);
      return;
    }
    const isSplit = !quoted && /^(Simple|Parameter|Command)Expansion$/.test(part.type);
    for (const [index, value] of valuesOf(part, quoted, scope, substitute).entries()) {
      const pieces = isSplit && !value.unknown ? value.text.split(/\s+/) : [value.text];
      for (const [place, text] of pieces.entries()) {
        if (index > 0 || place > 0) isOpen = false;
        if (text || !isSplit) append({ ...value, text, isGlob: value.isGlob || (isSplit && /[*?]/.test(text)) });
      }
    }
  }

  for (const part of parts) add(part, isQuoted);
  return words;
}

function valuesOf(part: WordPart, isQuoted: boolean, scope: ShellState, substitute: Substitute): Word[] {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [literal(part.value)];
    case "SimpleExpansion":
      return variable(part.text.slice(1), scope);
    case "ParameterExpansion":
      return parameterValue(part, scope, substitute);
    case "CommandExpansion":
      return (part.script ? substitute(part.script) : []).map((line) => ({
        ...line,
        text: line.text.trimEnd(),
        // Unquoted, output that is unknown may be any number of names.
        isGlob: line.isGlob || (!isQuoted && line.unknown !== undefined),
      }));
    case "ProcessSubstitution": {
      const printed = part.script ? substitute(part.script) : [];
      const path = `/dev/fd/${scope.collector.contents.size + 63}`;
      scope.collector.contents.set(path, printed);
      return [literal(path)];
    }
    default:
      readScriptsIn(part, substitute);
      if (part.type === "ArithmeticExpansion") return [unknownValue(part.text)];
      return [{ ...literal(part.text), isGlob: part.type !== "BraceExpansion" && !isQuoted }];
  }
}

/** Of the forms in braces, a plain name, a whole array, `:-default` and `:?message` are followed. */
function parameterValue(part: ParameterExpansionPart, scope: ShellState, substitute: Substitute): Word[] {
  const { parameter, prefix, index, operation } = part;
  const isWhole = parameter !== "" && !prefix && (!index || /^[@*]$/.test(index.text));
  const fallback = operation?.type === "Default" ? operation : undefined;
  const isSet = scope.get(parameter)?.some(({ text }) => text !== "");
  if (isWhole && fallback && /[-=]/.test(fallback.operator) && !isSet)
    return expandUnsplit(fallback.operand, scope, substitute);
  readScriptsIn(part, substitute);
  const isPlain = isWhole && (!operation || (fallback && !fallback.operator.endsWith("+")));
  return isPlain ? variable(parameter, scope) : [unknownValue(part.text)];
}

function variable(name: string, scope: ShellState): Word[] {
  return scope.get(name) ?? [{ ...unknownValue(`$${name}`), text: `$${name}` }];
}

function readScriptsIn(node: SyntaxNode, substitute: Substitute): void {
  forEachChild(node, (child) => (child.type === "Script" ? substitute(child) : readScriptsIn(child, substitute)));
}

function unknownValue(source: string): Word {
  return { ...literal(unknownText), unknown: `the value of \`${excerpt(source)}\`` };
}

/** `a{b,c}` is the two words `ab` and `ac`. */
function alternativesOf(node: WordNode, scope: ShellState): WordNode[] {
  if (!node.parts?.some(({ type }) => type === "BraceExpansion")) return [node];
  let texts = [""];
  for (const { type, text } of node.parts) {
    const pieces =
      type === "BraceExpansion" && text.length < longestBraces
        ? expandBraces(text, { max: mostAlternatives + 1 })
        : [text];
    scope.collector.spend(texts.length * (pieces.length + text.length));
    texts = texts.flatMap((start) => pieces.map((piece) => start + piece));
    if (texts.length > mostAlternatives) scope.collector.addUnknown(`all the names in \`${excerpt(node.text)}\``);
    texts = texts.slice(0, mostAlternatives);
  }
  const line = `: ${texts.join(" ")}`;
  scope.collector.spend(line.length);
  const command = parse(line).commands[0]?.command;
  return command?.type === "Command" ? command.args.filter((arg) => arg.type === "Word") : [node];
}

/** Bash expands an unquoted `~` at the start of a word, and after the `=` of one like `of=~/disk`. */
function expandTilde(word: Word, source: string, { home }: ShellState): Word {
  const name = /^(\w+=|)~/.exec(source)?.[1];
  if (name === undefined) return word;
  const expanded = withHome({ ...word, text: word.text.slice(name.length) }, home);
  return { ...expanded, text: name + expanded.text };
}
