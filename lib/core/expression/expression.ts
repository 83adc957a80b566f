import { closest } from "fastest-levenshtein";
import type jsep from "jsep";
import { LRUCache } from "lru-cache";
import { isBigInteger } from "@/lib/core/big-integers";
import { invalid, messageOf, type SluiceError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { isTruthy, lengthOf, operators } from "./expression-operators";
import { comparisons, type Syntax, syntaxOf } from "./expression-syntax";

export type ReadPath = (path: string[]) => Json | undefined;
type Term = (read: ReadPath) => Json;

export interface Expression {
  paths: string[][];
  evaluate: Term;
}

/** What an expression may read. */
export interface Vocabulary {
  /** Values with no fields. */
  names: string[];
  /** Values whose fields can be read too. */
  roots: string[];
  /** Shown when an expression can't be read. */
  example: string;
}

const hookVocabulary: Vocabulary = {
  names: [
    ...["turn", "tools", "messages", "pressure", "tokens", "max_turns"],
    ...["tool_failed", "tokens_used", "max_tokens", "message_count", "tool_calls", "turn_count", "open_tasks"],
  ],
  roots: ["tool", "error", "session"],
  example: 'turn > 5 and tool.name == "Bash"',
};

const caches = new Map<Vocabulary, LRUCache<string, Expression>>();

export function parseExpression(text: string, vocabulary = hookVocabulary): Expression {
  const cache = caches.get(vocabulary) ?? newCache(vocabulary);
  return cache.memo(text);
}

/** Whether the expression is true. A path that has no value reads as `None`. */
export function evaluateExpression(text: string, read: ReadPath, vocabulary = hookVocabulary): boolean {
  return isTruthy(parseExpression(text, vocabulary).evaluate(read));
}

/** The paths that an expression reads, each once, in the order written. */
export function pathsIn(text: string, vocabulary = hookVocabulary): string[][] {
  return parseExpression(text, vocabulary).paths;
}

function newCache(vocabulary: Vocabulary): LRUCache<string, Expression> {
  const cache = new LRUCache<string, Expression>({
    max: 4096,
    memoMethod(text) {
      const paths = new Map<string, string[]>();
      const evaluate = compile(checkedSyntaxOf(text, vocabulary), paths);
      return { paths: [...paths.values()].map((path) => knownPath(path, vocabulary)), evaluate };
    },
  });
  caches.set(vocabulary, cache);
  return cache;
}

function malformed(): SluiceError {
  return invalid("This isn't one whole expression. Write comparisons, such as `turn > 5`, joined by `and` or `or`.");
}

function checkedSyntaxOf(text: string, { example }: Vocabulary): jsep.Expression {
  if (text.length > limits.expressionLength) {
    throw invalid(`An expression can have ${limits.expressionLength} characters. Split this one with \`all_of\`.`);
  }
  try {
    return syntaxOf(text);
  } catch (error) {
    throw invalid(`${messageOf(error)}. An expression looks like \`${example}\`.`);
  }
}

function compile(expression: jsep.Expression | null, paths: Map<string, string[]>): Term {
  const node = expression as Syntax | null;
  const term = (child: jsep.Expression | null) => compile(child, paths);
  const list = (children: (jsep.Expression | null)[]): Term => {
    const items = children.map(term);
    return (read) => items.map((item) => item(read));
  };

  switch (node?.type) {
    case "Literal": {
      const value = isBigInteger(node.raw) ? BigInt(node.raw) : (node.value as Json);
      return () => value;
    }
    case "Identifier":
    case "MemberExpression": {
      const path = pathOf(node);
      paths.set(JSON.stringify(path), path);
      return (read) => read(path) ?? null;
    }
    case "ArrayExpression":
      return list(node.elements);
    case "SequenceExpression":
      if (!node.isList) throw malformed();
      return list(node.expressions);
    case "CallExpression": {
      if (node.callee.name !== "len" || node.arguments.length !== 1) {
        throw invalid('The only function is `len(value)`. To look for text, write `"word" in value`.');
      }
      const argument = term(node.arguments[0] ?? null);
      return (read) => lengthOf(argument(read));
    }
    case "UnaryExpression": {
      const argument = term(node.argument);
      const operate = operators[node.operator];
      if (node.operator === "!") return (read) => !isTruthy(argument(read));
      if (!operate) throw malformed();
      return (read) => operate(0, argument(read));
    }
    case "BinaryExpression":
      return compileBinary(node, term);
    default:
      throw malformed();
  }
}

function compileBinary(node: jsep.BinaryExpression, term: (child: jsep.Expression) => Term): Term {
  const { operator } = node;
  if (operator === "not") {
    if (node.left.type !== "Nothing") throw malformed();
    const negated = term(node.right);
    return (read) => !isTruthy(negated(read));
  }

  const left = term(node.left);
  // `(1, 2)` is a list only here, so that a forgotten `and` in brackets is an error rather than always true.
  const right = term(operator.endsWith("in") ? { ...node.right, isList: true } : node.right);
  const operate = operators[operator];
  if (!operate) {
    const stopsAt = operator === "or" || operator === "||";
    return (read) => {
      const value = left(read);
      return isTruthy(value) === stopsAt ? value : right(read);
    };
  }
  if (isComparison(node) && isComparison(node.left) && !node.left.isGrouped) {
    const middle = term(node.left.right);
    return (read) => left(read) && operate(middle(read), right(read));
  }
  return (read) => operate(left(read), right(read));
}

function isComparison(node: jsep.Expression): node is jsep.BinaryExpression {
  return comparisons.some((operator) => operator === node.operator);
}

function pathOf(expression: jsep.Expression): string[] {
  const node = expression as Syntax;
  if (node.type === "Identifier") return [node.name];
  if (node.type !== "MemberExpression") throw malformed();
  return [...pathOf(node.object), node.computed ? keyOf(node.property) : String(node.property.name)];
}

function keyOf(expression: jsep.Expression): string {
  const node = expression as Syntax;
  if (node.type === "Literal") return String(node.value);
  if (node.type === "UnaryExpression" && node.operator === "-") return `-${keyOf(node.argument)}`;
  throw invalid('Square brackets take a number or a quoted key, as in `tool.result.rows[0]["id"]`.');
}

function knownPath(path: string[], { names, roots }: Vocabulary): string[] {
  const [name = ""] = path;
  if (roots.includes(name) || (path.length === 1 && names.includes(name))) return path;
  const nearest = closest(name, path.length > 1 ? roots : [...names, ...roots]);
  throw invalid(`Unknown name \`${name}\`. Did you mean \`${nearest}\`? Text goes in quotes.`);
}
