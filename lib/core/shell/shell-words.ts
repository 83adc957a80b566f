import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";
import { limits } from "@/lib/core/limits";
import { wrappedBy } from "./shell-wrappers";

export interface ShellReading {
  commands: string[][];
  /** False when the text is too deep or too costly to follow, so that it may run more than `commands`. */
  isComplete: boolean;
}

/**
 * Every simple command that a bash text would run, as unquoted words. A wrapper such as `sudo` is listed, and then
 * what it runs. Expansions stay as written: what `$PROGRAM` holds can't be known from the text.
 */
export function simpleCommandsOf(text: string): string[][] {
  return readShell(text).commands;
}

export function readShell(text: string): ShellReading {
  const reading: ShellReading = { commands: [], isComplete: true };
  // `eval "$(eval …)"` is read twice at each level, so depth alone wouldn't keep the work linear.
  let charactersLeft = 8 * text.length + 65_536;
  let costLeft: number = limits.commandCost;

  function canRead(size: number, depth: number): boolean {
    charactersLeft -= size;
    const can = depth <= limits.commandDepth && charactersLeft >= 0;
    reading.isComplete &&= can;
    return can;
  }

  function read(script: string, depth: number): void {
    costLeft -= costOf(script);
    if (costLeft < 0 || nestingOf(script) > limits.commandDepth) reading.isComplete = false;
    else visit(parse(script), depth);
  }

  function visit(node: SyntaxNode, depth: number): void {
    if (node.type === "Script") {
      if (!canRead(node.end - node.pos, depth)) return;
      if (node.errors?.some(({ message }) => message.includes("depth"))) reading.isComplete = false;
    }
    if (node.type === "Command" && node.name) {
      const args = node.args.map((arg) => (arg.type === "Word" ? arg.value : arg.text));
      add([node.name.value, ...args], node, depth);
    }
    forEachChild(node, (child) => visit(child, child.type === "Script" ? depth + 1 : depth));
  }

  function add(words: string[], command: Command, depth: number): void {
    reading.commands.push(words);
    for (const inner of wrappedBy(words)) {
      if (inner.type !== "words") read(inner.type === "script" ? inner.text : inputOf(command), depth + 1);
      else if (inner.words.length > 0 && canRead(inner.words.length, depth + 1)) add(inner.words, command, depth + 1);
    }
  }

  try {
    read(text, 0);
  } catch (error) {
    // Thousands of chained operators in `$((…))` make a tree that is deeper than the stack.
    if (!(error instanceof RangeError)) throw error;
    reading.isComplete = false;
  }
  return reading;
}

function inputOf({ redirects }: Command): string {
  const input = redirects.findLast((redirect) => redirect.type !== "Redirect");
  return input?.type === "HereDoc" ? input.body.text : (input?.target?.value ?? "");
}

/** The parser may scan the whole text for each of these, and a quoted `)` or `}` hides from `nestingOf` that one is open. */
function costOf(text: string): number {
  return text.length * (text.match(/[$<>]\(|<<|\$\{(?![^}'"`\\]{0,200}\})/g)?.length ?? 0);
}

/** A rough count made before parsing, since the parser scans the rest of the text again for each unclosed `$(`. */
function nestingOf(text: string): number {
  let open = 0;
  let deepest = 0;
  for (const [mark] of text.matchAll(/[$<>]\(|\$\{|[)}]/g)) {
    open = mark.length === 2 ? open + 1 : Math.max(0, open - 1);
    deepest = Math.max(deepest, open);
  }
  return deepest;
}
