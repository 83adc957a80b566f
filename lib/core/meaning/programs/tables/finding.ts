import { literal, unknownText, type Word } from "@/lib/core/meaning/meaning";
import { resolvePath } from "@/lib/core/meaning/paths";
import { type Invocation, joinWords, scopeOfRunner, withText } from "@/lib/core/meaning/programs/invocation";
import type { ProgramTable } from "@/lib/core/meaning/programs/program";

const findActions = new Set(["-exec", "-execdir", "-ok", "-okdir"]);
const nameTest = /^-i?(name|path|wholename)$/;
/** Tests that leave some files out in a way that a glob can't express. */
const otherTest =
  /^-(i?regex|[acm](time|min)|newer\w*|size|empty|perm|user|group|links|inum|samefile|xtype|not|prune)$|^!$/;

/** Programs that list files, and those that run a command for each name in a list. */
export const finding: ProgramTable = {
  find: { singleDash: true, follow: find },
  "fd fdfind": {
    options: "-e --extension=, -t --type=, -E --exclude=, -d --max-depth=",
    follow(invocation) {
      const { operands, valuesOf, command } = invocation;
      const start = command.words.findIndex(({ text }) => /^(-[xX]|--exec(-batch)?)$/.test(text));
      const [, folder = literal(".")] = start < 0 ? operands : [];
      const extensions = valuesOf("--extension").map(({ text }) => `*.${text}`);
      const found = (extensions.length > 0 ? extensions : [unknownText]).map((name) => under(folder, name));
      const scope = scopeOfRunner(invocation);
      if (start >= 0) invocation.run(withNames(command.words.slice(start + 1), found, "{}"), { scope });
      return start < 0 ? found : undefined;
    },
  },
  xargs: {
    options: `-a --arg-file=read, -d --delimiter=, -E=, -I=, -J=, -i --replace?, -L --max-lines=, -n --max-args=,
      -P --max-procs=, -s --max-chars=, -r --no-run-if-empty, -0 --null`,
    stopsAtOperand: true,
    follow({ rest, input, valuesOf, has, run }) {
      const [marker] = valuesOf("-I", "-J", "--replace");
      const names = namesIn(has("--arg-file") ? undefined : input);
      const placeholder = marker?.text ?? (has("--replace") ? "{}" : undefined);
      return rest.length === 0 ? names : run(withNames(rest, names, placeholder), { isDetached: true });
    },
  },
  parallel: {
    options: "-j --jobs=, -n=, -N=",
    stopsAtOperand: true,
    follow(invocation) {
      const { rest, input } = invocation;
      const end = rest.findIndex(({ text }) => text === ":::");
      const words = withNames(
        end < 0 ? rest : rest.slice(0, end),
        end < 0 ? namesIn(input) : rest.slice(end + 1),
        "{}",
      );
      invocation.runScript(joinWords(words), { scope: scopeOfRunner(invocation), isDetached: true });
    },
  },
};

function find({ command, run, use, scope }: Invocation): Word[] | undefined {
  const words = command.words.slice(1).filter(({ text }) => !/^-[HLPE]$/.test(text));
  const firstTest = words.findIndex(({ text }) => /^[-(!]/.test(text));
  const folders = firstTest < 0 ? words : words.slice(0, firstTest);
  const { tests, actions } = splitExpression(firstTest < 0 ? [] : words.slice(firstTest));

  const names = tests.flatMap((word, index) => {
    const test = tests[index - 1]?.text ?? "";
    const isLeftOut = /^(!|-not)$/.test(tests[index - 2]?.text ?? "") || tests[index + 1]?.text === "-prune";
    return nameTest.test(test) && !isLeftOut ? [word.text.replace(/^(\.\/|\*\/)/, "")] : [];
  });
  // `-name node_modules -prune -exec rm` acts on what it prunes, while `-name node_modules -prune -o …` skips it.
  const pruned = tests.filter(
    (_, index) =>
      nameTest.test(tests[index - 1]?.text ?? "") &&
      tests[index + 1]?.text === "-prune" &&
      tests[index + 2]?.text !== "-o",
  );
  const wanted = [...names, ...pruned.map(({ text }) => text)];
  const isEverything = wanted.length === 0 && !tests.some(({ text }) => otherTest.test(text));
  const starts = folders.length > 0 ? folders : [literal(".")];
  scope.collector.spend(starts.length * (wanted.length + 1) * scope.cwd.length);
  const found = starts
    .map((folder) => ({ ...folder, text: resolvePath(scope.cwd, folder) }))
    .map((folder) => ({ ...folder, unknown: folder.unknown ?? (/^[$~]/.test(folder.text) ? "`$PWD`" : undefined) }))
    .flatMap((folder) =>
      (wanted.length > 0 ? wanted : [isEverything ? "*" : unknownText]).map((name) => under(folder, name)),
    );

  if (tests.some(({ text }) => text === "-delete")) {
    // Nothing is lost with empty files and folders, however many go.
    const isOnlyEmpty =
      tests.some(({ text }) => text === "-empty") && !tests.some(({ text }) => /^(!|-not|-or?)$/.test(text));
    for (const path of isEverything ? starts : found)
      use("delete", isOnlyEmpty ? { ...path, isGlob: false } : path, isEverything);
  }
  for (const action of actions) run(withNames(action, found, "{}", { appends: false }), { isDetached: true });
  return actions.length > 0 && !tests.some(({ text }) => text.startsWith("-print")) ? undefined : found;
}

/** Separates the commands after `-exec` from the rest of the expression. */
function splitExpression(words: Word[]): { tests: Word[]; actions: Word[][] } {
  const tests: Word[] = [];
  const actions: Word[][] = [];
  let action: Word[] | undefined;
  for (const word of words) {
    if (action && (word.text === ";" || (word.text === "+" && action.at(-1)?.text === "{}"))) action = undefined;
    else if (action) action.push(word);
    else if (findActions.has(word.text)) {
      action = [];
      actions.push(action);
    } else tests.push(word);
  }
  return { tests, actions };
}

/** The files of that name, at any depth under a folder. */
function under(folder: Word, name: string): Word {
  return { ...withText(folder, `${folder.text}/**/${name}`), isGlob: true };
}

function namesIn(input: Word[] = [{ ...literal(unknownText), unknown: "the list of names" }]): Word[] {
  return input.flatMap((line) =>
    line.unknown ? [{ ...line, isGlob: true }] : (line.text.match(/\S+/g) ?? []).map((name) => withText(line, name)),
  );
}

/** Puts the names where the placeholder is or, if there is none, at the end. */
function withNames(words: Word[], names: Word[], placeholder?: string, { appends = true } = {}): Word[] {
  const holdsIt = ({ text }: Word) => Boolean(placeholder) && text.includes(placeholder ?? "");
  if (!words.some(holdsIt)) return appends ? [...words, ...names] : words;
  // A word with more in it, such as a script for `sh -c`, can stay one word only by taking one name.
  const [first = literal(unknownText)] = names;
  let hasAll = false;
  return words.flatMap((word) => {
    if (!holdsIt(word)) return [word];
    if (word.text !== placeholder || hasAll) {
      const text = word.text.replaceAll(placeholder ?? "", () => first.text.slice(0, 300));
      return [{ ...first, text, written: word.written }];
    }
    hasAll = true;
    return names.map((name) => ({ ...name, written: word.written }));
  });
}
