import { Composer, CST, type Document, Lexer, Parser } from "yaml";
import { limits } from "./limits";

/** The documents of a YAML text. There is always at least one, even for an empty text. */
type Documents = [Document.Parsed, ...Document.Parsed[]];

export type ParsedYaml = { type: "parsed"; documents: Documents } | { type: "too deep" | "too dense"; at: number };

/** What the lexer puts between tokens, and the tokens that hold nothing. */
const uncounted = new Set(["doc-mode", "flow-error-end", "scalar", "space", "newline", "comment"]);

/** Above the limit, so that the code that reads the document can name the value that exceeds it. */
const deepest = limits.fileDepth * 2;

/**
 * Parses every document in a text, and gives up where that becomes too costly. The library recurses once for each
 * level, and an overflow of its stack can abort the process. It also needs about 1 KB for each token, so a file within
 * the limit on bytes could fill the heap.
 */
export function parseYaml(text: string, options: ConstructorParameters<typeof Composer>[0] = {}): ParsedYaml {
  const parser = new Parser();
  const trees: CST.Token[] = [];
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text)) {
    const at = parser.offset;
    trees.push(...parser.next(lexeme));
    if (parser.stack.length > deepest) return { type: "too deep", at };
    if (!uncounted.has(CST.tokenType(lexeme) ?? "") && ++tokens > limits.fileTokens) return { type: "too dense", at };
  }
  trees.push(...parser.end());

  // The library's own check for repeated keys takes quadratic time, so callers make their own.
  const composer = new Composer({ ...options, uniqueKeys: false });
  return {
    type: "parsed",
    documents: withoutStacks(() => [...composer.compose(trees, true, text.length)] as Documents),
  };
}

/**
 * Runs without stack traces. The composer makes an `Error` for every stray token, and their stacks would take most of
 * its time and memory.
 */
function withoutStacks<Value>(run: () => Value): Value {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return run();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}
