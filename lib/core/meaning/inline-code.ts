import { type PathAccess, unknownText } from "./meaning";
import { looksLikeSql } from "./sql";

export type CodeEffect =
  | { type: "path"; access: PathAccess; path: string; isRecursive: boolean }
  | { type: "script"; text: string }
  | { type: "sql"; text: string }
  | { type: "command"; words: string[] };

/** A token of code. Only a quoted string has a `value`; any other token is a name or one punctuation character. */
interface Token {
  text: string;
  value?: string;
}

/** What a function of Python, Node, Ruby, Perl or PHP does with each of its first arguments. */
const pathFunctions = table<PathAccess[]>({
  "readFile readFileSync readTextFile createReadStream file_get_contents dotenv_values read_csv File.read File.readlines":
    ["read"],
  "writeFile writeFileSync writeTextFile appendFile appendFileSync createWriteStream file_put_contents File.write": [
    "write",
  ],
  "mkdir mkdirSync makedirs": ["write"],
  "unlink unlinkSync rm rmSync rmdir rmdirSync os.remove Deno.remove File.delete rmtree rm_rf rm_r removeSync": [
    "delete",
  ],
  "copyFile copyFileSync cpSync shutil.copy copy2 copyfile copytree": ["read", "write"],
  "renameSync fs.rename os.rename os.replace shutil.move": ["delete", "write"],
});
/** The methods of Python's `Path("…")`. */
const pathMethods = table<PathAccess>({
  "read_text read_bytes": "read",
  "write_text write_bytes touch mkdir": "write",
  "unlink rmdir": "delete",
});
const commandFunctions =
  /^(system|popen|Popen|exec(File)?(Sync)?|spawn(Sync)?|check_(call|output)|shell_exec|subprocess\.\w+)$/;
const sqlFunctions = /^\$?(exec|execute\w*|query\w*|raw|sql|unsafe|prepare|run|do)$/;
const alwaysRecursive = /rmtree|rm_r|copytree|removeSync/;
/** These give back the path that they are given. */
const passesPath = /^(Path|str|expanduser|abspath|realpath|resolve|join)$/;

const tokenPattern = /[fFrRbB]?("""|'''|["'`])|[A-Za-z_$][\w$]*|#.*|\/\/.*|\S/g;
const longestCall = 60;

/**
 * Finds the file operations, commands and SQL in a short program, where their text is a literal or a variable that was
 * set to one. It handles several languages at once, by the names of their functions.
 */
export function effectsOfCode(code: string): CodeEffect[] {
  const tokens = tokensOf(code);
  const variables = new Map<string, string | undefined>();
  const effects: CodeEffect[] = [];
  // In code that calls no database, SQL is only text, such as a migration that it edits.
  const sendsSql = tokens.some(({ text }) => sqlFunctions.test(text));

  for (const [index, { text, value }] of tokens.entries()) {
    if (value !== undefined) {
      if (sendsSql && looksLikeSql(value)) effects.push({ type: "sql", text: value });
      continue;
    }
    const next = tokens[index + 1];
    if (!/^[\w$]/.test(text) || (next?.text !== "(" && next?.text !== "=" && next?.value === undefined)) continue;
    const following = tokens.slice(index + (next.value === undefined ? 2 : 1), index + longestCall);
    if (next.text === "=") {
      variables.set(text, textOf(following.slice(0, endOfExpression(following)), variables));
      continue;
    }
    const owner = tokens[index - 1]?.text === "." ? tokens[index - 2] : undefined;
    const { args, end } = argumentsOf(following);
    const paths = args.map((arg) => textOf(arg, variables));
    const flags = args.flat().map((token) => token.value ?? token.text);
    const isRecursive = alwaysRecursive.test(text) || flags.includes("recursive");
    const addPath = (access: PathAccess | undefined, path = unknownText) => {
      if (access) effects.push({ type: "path", access, path, isRecursive: isRecursive && !/^mk|^make/.test(text) });
    };

    const receiver = owner && variables.get(owner.text);
    const fullName = `${owner?.text}.${text}`;
    if (text === "Path")
      addPath(following[end + 1]?.text === "." ? pathMethods.get(following[end + 2]?.text ?? "") : undefined, paths[0]);
    else if (pathMethods.has(text) && (receiver || args.length === 0))
      addPath(receiver ? pathMethods.get(text) : undefined, receiver);
    else if (text === "open" && args.length > 0)
      addPath(
        flags.slice(args[0]?.length).some((flag) => /^([wax][bt+]?|r[bt]?\+)$/.test(flag)) ? "write" : "read",
        paths[0],
      );
    else if (commandFunctions.test(text) || commandFunctions.test(fullName))
      effects.push(...commandIn(args, variables));
    else
      for (const [place, access] of (pathFunctions.get(fullName) ?? pathFunctions.get(text) ?? []).entries())
        addPath(access, paths[place]);
  }
  return effects;
}

/** `run("ls -l")`, `run(["ls", "-l"])` or `spawn("ls", ["-l"])`. */
function commandIn([first = [], second = []]: Token[][], variables: Map<string, string | undefined>): CodeEffect[] {
  const listed = (list: Token[]) =>
    argumentsOf(list.slice(1)).args.map((item) => textOf(item, variables) ?? unknownText);
  if (first[0]?.text === "[") return [{ type: "command", words: listed(first) }];
  const text = textOf(first, variables);
  if (text === undefined || looksLikeSql(text)) return [];
  return [second[0]?.text === "[" ? { type: "command", words: [text, ...listed(second)] } : { type: "script", text }];
}

/** The text that an expression comes to, if it is made only of strings, known variables, the home folder and joins. */
function textOf(expression: Token[], variables: Map<string, string | undefined>): string | undefined {
  let result: string | undefined;
  let separator = "";
  for (const [index, { text, value }] of expression.entries()) {
    const isHome = /^(home|homedir|HOME)$/.test(value ?? text) && expression[index - 1] !== undefined;
    const piece = isHome ? "~" : (value ?? variables.get(text));
    if (piece !== undefined) result = result === undefined ? piece : result + separator + piece;
    else if (text === "," || text === "/" || text === "+") separator = text === "+" ? "" : "/";
    else if (/^[\w$]/.test(text) && !passesPath.test(text) && !/^[.[]$/.test(expression[index + 1]?.text ?? ""))
      return undefined;
  }
  return result;
}

/** Splits what follows an opening bracket at its commas. `end` is the place of the closing bracket. */
function argumentsOf(tokens: Token[]): { args: Token[][]; end: number } {
  const args: Token[][] = [];
  let start = 0;
  while (start < tokens.length) {
    const end = start + endOfExpression(tokens.slice(start));
    if (end > start) args.push(tokens.slice(start, end));
    if (tokens[end]?.text !== ",") return { args, end };
    start = end + 1;
  }
  return { args, end: start };
}

function endOfExpression(tokens: Token[]): number {
  let depth = 0;
  const end = tokens.findIndex(({ text }, index) => {
    const startsAnother = /^[\w$]/.test(text) && /^[\w$"')\]]/.test(tokens[index - 1]?.text ?? "");
    if (depth === 0 && (startsAnother || /^[,;)\]}]$/.test(text))) return true;
    depth += /^[([{]$/.test(text) ? 1 : /^[)\]}]$/.test(text) ? -1 : 0;
    return false;
  });
  return end < 0 ? tokens.length : end;
}

function tokensOf(code: string): Token[] {
  const tokens: Token[] = [];
  const scanner = new RegExp(tokenPattern);
  for (let match = scanner.exec(code); match; match = scanner.exec(code)) {
    const [text, quote] = match;
    if (quote) {
      let end = scanner.lastIndex;
      while (end < code.length && !code.startsWith(quote, end)) end += code[end] === "\\" ? 2 : 1;
      const value = code.slice(scanner.lastIndex, end).replace(/\\(["'`\\])/g, "$1");
      // What an f-string or a template fills in is unknown.
      const isTemplate = quote === "`" || /^f/i.test(text);
      tokens.push({ text: '"', value: isTemplate ? value.replace(/\$?\{[^{}]*\}/g, () => unknownText) : value });
      scanner.lastIndex = end + quote.length;
    } else if (!/^(#|\/\/)/.test(text)) tokens.push({ text });
  }
  return tokens;
}

function table<Value>(entries: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(entries).flatMap(([names, value]) => names.split(" ").map((name) => [name, value])));
}
