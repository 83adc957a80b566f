import {
  type Assignment,
  type Command as CommandNode,
  type For,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
} from "unbash";
import { limits } from "@/lib/core/limits";
import { literal, type Word } from "@/lib/core/meaning/meaning";
import { resolvePath } from "@/lib/core/meaning/paths";
import { contentOf, type Shell } from "@/lib/core/meaning/programs/invocation";
import { readProgram } from "@/lib/core/meaning/programs/read-program";
import { expandParts, expandUnsplit, expandWord, type Substitute } from "./expand";
import { nestingOf, parsingCostOf } from "./parsing-cost";
import type { ShellState } from "./shell-state";

/** Where a piece of a script runs. `input` is its standard input, when something is piped or redirected to it. */
interface Place {
  scope: ShellState;
  input?: Word[];
  depth: number;
}

/** How much text may be read again for the rounds of loops and the calls of functions. */
const mostRepeatedText = 8000;

/**
 * Follows a bash script from top to bottom without running it, and tells the scope's collector what it would do. Each
 * step gives what its part of the script prints, as far as that is known, since a pipe or `$(…)` may use it.
 */
export function readScript(script: string, top: ShellState): void {
  const { collector } = top;
  let costLeft: number = limits.commandCost;
  let repeatsLeft = mostRepeatedText;

  const shell: Shell = {
    runScript(text, scope, input, depth) {
      costLeft -= parsingCostOf(text);
      if (costLeft < 0 || nestingOf(text) > limits.commandDepth) {
        collector.isComplete = false;
        return [];
      }
      const parsed = parse(text);
      const printed = walk(parsed, { scope, input, depth });
      const rest = collector.isComplete && unparsedRest(text, parsed);
      return rest ? [...printed, ...shell.runScript(rest, scope, input, depth + 1)] : printed;
    },
  };

  function walk(node: SyntaxNode, place: Place): Word[] {
    const { scope } = place;
    const subshell = () => ({ ...place, scope: scope.child() });
    switch (node.type) {
      case "Script":
        collector.spend(3 * (node.end - node.pos));
        if (place.depth > limits.commandDepth || node.errors?.some(({ message }) => message.includes("depth"))) {
          collector.isComplete = false;
          return [];
        }
        if (node.errors?.length) collector.addUnknown("a part of the command that isn't valid bash");
        return node.commands.flatMap((statement) => walk(statement, place));
      case "CompoundList":
        return node.commands.flatMap((statement) => walk(statement, place));
      case "Statement":
        return walk(node.command, node.background ? subshell() : place);
      case "AndOr":
        // Each command is taken to succeed, so what follows `||` is the part that may not run.
        return node.commands.flatMap((part, index) =>
          node.operators[index - 1] === "||" ? walkBranches([[part]], place) : walk(part, place),
        );
      case "Pipeline": {
        let { input } = place;
        for (const part of node.commands)
          input = walk(part, { ...(node.commands.length > 1 ? subshell() : place), input });
        return input ?? [];
      }
      case "Subshell":
        return walk(node.body, subshell());
      case "BraceGroup":
        return walk(node.body, place);
      case "Redirected":
        return withRedirects(node.redirects, place, (redirected) => walk(node.command, redirected));
      case "If": {
        const others = node.elif.map(({ clause, then }) => [clause, then]);
        return [
          ...walk(node.clause, place),
          ...walkBranches([[node.then], ...others, node.else ? [node.else] : []], place),
        ];
      }
      case "Case":
        walk(node.word, place);
        return walkBranches(
          node.items.map(({ pattern, body }) => [...pattern, body]),
          place,
        );
      case "While":
        return walkBranches([[node.clause, node.body]], place);
      case "For":
        return walkLoop(node, place);
      case "Function": {
        // Its body counts even if no call of it is seen, since a call can hide behind `trap` or a variable.
        const body = subshell();
        body.scope.setArguments(undefined);
        walk(node.body, body);
        scope.define(node);
        return [];
      }
      case "Command":
        return walkCommand(node, place);
      default:
        forEachChild(node, (child) => (child.type === "Script" ? substitutionAt(place)(child) : walk(child, place)));
        return [];
    }
  }

  function walkBranches(branches: SyntaxNode[][], place: Place): Word[] {
    const walked = branches.map((nodes) => {
      const scope = place.scope.child();
      return { scope, printed: nodes.flatMap((node) => walk(node, { ...place, scope })) };
    });
    for (const { scope } of walked) place.scope.forgetChangesOf(scope);
    return walked.flatMap(({ printed }) => printed);
  }

  function walkLoop({ name, wordlist, body }: For, place: Place): Word[] {
    const { scope } = place;
    const values = wordlist?.flatMap((word) => expandWord(word, scope, substitutionAt(place))) ?? scope.get("@");
    if (!values?.length || !mayRepeat(body, values.length - 1)) {
      scope.set(name.value, undefined);
      return walkBranches([[body]], place);
    }
    return values.flatMap((value) => {
      scope.set(name.value, [value]);
      return walk(body, place);
    });
  }

  function mayRepeat({ pos, end }: SyntaxNode, times: number): boolean {
    const size = (end - pos) * times;
    if (size > repeatsLeft) return false;
    repeatsLeft -= size;
    return true;
  }

  function walkCommand(node: CommandNode, place: Place): Word[] {
    const { scope, depth } = place;
    const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((arg) => {
      if (arg.type === "Word") return expandWord(arg, scope, substitutionAt(place));
      assign(arg, scope, place);
      return [literal(arg.text)];
    });
    // `NAME=value command` sets the variable for that command alone.
    const assignments = node.prefix.filter((item) => item.type === "Assignment");
    const isTemporary = node.name && assignments.length > 0 && !/^(cd|pushd|eval)$/.test(node.name.value);
    const own = isTemporary && node.name?.value !== "read" ? scope.child() : scope;
    for (const assignment of assignments) assign(assignment, own, { ...place, scope: own });

    return withRedirects(node.redirects, place, ({ input }) => {
      const [name, ...args] = words;
      // `$(< file)` prints the file.
      if (!name) return assignments.length > 0 ? [] : (input ?? []);
      const defined = scope.functionNamed(name.text);
      const printed = readProgram(words, { shell, scope: own, input, depth });
      if (!defined || depth >= limits.commandDepth - 1 || !mayRepeat(defined.body, 1)) return printed;
      const callersArguments = scope.get("@");
      scope.setArguments(args);
      const printedByBody = walk(defined.body, { scope, input, depth: depth + 1 });
      scope.setArguments(callersArguments);
      return printedByBody;
    });
  }

  function assign({ name, value, append, index }: Assignment, target: ShellState, place: Place): void {
    const substitute = substitutionAt(place);
    const words =
      value.type === "Word"
        ? expandUnsplit(value, place.scope, substitute)
        : value.elements.flatMap((element) => expandWord(element, place.scope, substitute));
    if (index) walk(index, place);
    target.set(name, append || index ? undefined : words);
  }

  function withRedirects(redirects: readonly Redirection[], place: Place, run: (place: Place) => Word[]): Word[] {
    const { scope } = place;
    const { cwd } = scope;
    const substitute = substitutionAt(place);
    let { input } = place;
    let outputFile: string | undefined;
    for (const redirect of redirects) {
      if (redirect.type === "HereDoc") {
        const { parts, text } = redirect.body;
        input = parts ? expandParts(parts, true, scope, substitute) : [literal(text)];
      } else if (redirect.type === "HereString") {
        input = redirect.target && expandUnsplit(redirect.target, scope, substitute);
      } else {
        const { operator, target, descriptor } = redirect;
        for (const file of target ? expandWord(target, scope, substitute) : []) {
          if (operator.endsWith("&") && /^(\d+-?|-)$/.test(file.text)) continue;
          if (operator.includes("<")) collector.addPath("read", file, scope);
          if (operator.includes(">")) collector.addPath("write", file, scope);
          if (operator.includes("<")) input = contentOf(file, scope);
          else if (descriptor?.type !== "FileDescriptor" || descriptor.value === 1) outputFile = resolvePath(cwd, file);
        }
      }
    }
    const printed = run({ ...place, input });
    if (outputFile === undefined) return printed;
    collector.contents.set(outputFile, printed);
    return [];
  }

  function substitutionAt({ scope, input, depth }: Place): Substitute {
    return (inner) => walk(inner, { scope: scope.child(), input, depth: depth + 1 });
  }

  shell.runScript(script, top, undefined, 0);
}

/**
 * The parser stops at a token that bash doesn't expect. What follows it may still run: the agent's shell may be zsh, or
 * the text may go on from lines that were typed into the same terminal before.
 */
function unparsedRest(text: string, { commands, errors }: ReturnType<typeof parse>): string | undefined {
  const { message = "", pos = 0 } = errors?.at(-1) ?? {};
  const [, token] = /^unexpected token '(.+)'$/.exec(message) ?? [];
  return token && pos >= (commands.at(-1)?.end ?? 0) ? text.slice(pos + token.length) : undefined;
}
