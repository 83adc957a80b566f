import { dirname } from "pathe";
import { literal, type Word } from "@/lib/core/meaning/meaning";
import { baseName, resolvePath } from "@/lib/core/meaning/paths";
import { type Invocation, joinWords, withText } from "@/lib/core/meaning/programs/invocation";
import type { ProgramTable } from "@/lib/core/meaning/programs/program";

/** The shell's own commands, and the small programs whose output a script is likely to use as a path. */
export const builtins: ProgramTable = {
  cd: {
    follow({ operands: [folder], scope }) {
      const [known] = scope.get(folder ? "OLDPWD" : "HOME") ?? [];
      scope.enter(folder && folder.text !== "-" ? folder : (known ?? unknownFolder));
      return [];
    },
  },
  pushd: {
    follow({ operands: [folder = unknownFolder], scope }) {
      const stack = [...(scope.get("PWD") ?? []), ...(scope.get("DIRSTACK") ?? [])];
      scope.set("DIRSTACK", stack.slice(0, deepestStack));
      scope.enter(folder);
    },
  },
  popd: {
    follow({ scope }) {
      const [folder = unknownFolder, ...stack] = scope.get("DIRSTACK") ?? [];
      scope.set("DIRSTACK", stack);
      scope.enter(folder);
    },
  },
  read: {
    options: "-a=, -d=, -n=, -N=, -p=, -t=, -u=, -r",
    // In `find … | while read file`, the variable stands for every name that is found.
    follow({ operands, input, scope }) {
      const [only] = input?.length === 1 && operands.length === 1 ? input : [];
      const isList = only && (only.isGlob || only.unknown);
      for (const { text } of operands) scope.set(text, isList ? [{ ...only, isGlob: true }] : undefined);
    },
  },
  "unset mapfile readarray let": {
    follow({ operands, scope }) {
      for (const { text } of operands) scope.set(text, undefined);
    },
  },
  "shift set": {
    follow({ command, has, scope }) {
      if (command.program === "shift" || has("--")) scope.setArguments(undefined);
    },
  },
  echo: {
    stopsAtOperand: true,
    follow: ({ rest, has }) => [has("-e") ? withNewlines(joinWords(rest)) : joinWords(rest)],
  },
  printf: { options: "-v=", stopsAtOperand: true, follow: printFormat },
  pwd: { follow: ({ scope }) => scope.get("PWD") },
  mktemp: {
    options: "-d --directory, -p --tmpdir=",
    follow({ operands: [template], valuesOf, has }) {
      const [folder = literal("/tmp")] = valuesOf("--tmpdir");
      const isInFolder = !template || has("-t", "--tmpdir");
      return [isInFolder ? withText(folder, `${folder.text}/${template?.text ?? "tmp.XXXXXX"}`) : template];
    },
  },
  dirname: { follow: (invocation) => printEach(invocation, ({ text }) => dirname(text)) },
  basename: {
    follow: (invocation) =>
      invocation.operands.length > 1 ? undefined : printEach(invocation, ({ text }) => baseName(text)),
  },
  "realpath readlink": {
    follow: (invocation) => printEach(invocation, (path) => resolvePath(invocation.scope.cwd, path)),
  },
  which: { follow: (invocation) => printEach(invocation, ({ text }) => `/usr/bin/${text}`) },
  // These use no files. Being listed keeps them out of what could not be worked out.
  [`: true false exit return break continue export declare local readonly typeset alias wait sleep date test [ type hash
    umask ulimit shopt seq expr yes tr whoami id uname hostname printenv ps pgrep kill df free uptime nproc clear tput`]:
    {},
};

const deepestStack = 32;
const unknownFolder: Word = { ...literal("$OLDPWD"), unknown: "the folder that the shell was in before" };

function printEach({ operands }: Invocation, convert: (operand: Word) => string): Word[] | undefined {
  if (operands.some(({ unknown }) => unknown)) return undefined;
  return operands.map((operand) => withText(operand, convert(operand)));
}

/** The format is used again until every value has been printed. */
function printFormat({ rest: [format, ...values], valuesOf, scope }: Invocation): Word[] | undefined {
  for (const { text } of valuesOf("-v")) scope.set(text, undefined);
  if (!format) return undefined;
  const printed: Word[] = [];
  let next = 0;
  do {
    const first = next;
    scope.collector.spend(format.text.length);
    const text = withNewlines(format).text.replace(/%%|%[\d.-]{0,9}[a-z]/g, (mark) =>
      mark === "%%" ? "%" : (values[next++]?.text ?? ""),
    );
    printed.push(withText(joinWords([format, ...values.slice(first, next)]), text));
  } while (next > 0 && next < values.length);
  return printed;
}

function withNewlines(word: Word): Word {
  return withText(word, word.text.replace(/\\[n0]/g, "\n"));
}
