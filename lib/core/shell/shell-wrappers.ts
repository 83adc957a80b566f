/** What a command goes on to run: other words as they stand, or text that a shell reads afresh. */
export type Wrapped = { type: "words"; words: string[] } | { type: "script"; text: string } | { type: "stdin" };

interface Wrapper {
  /** Options whose value is the next word. */
  valued?: string;
  /** Words of its own between its options and the command. */
  operands?: number;
  /** It joins the rest into one line for a shell. */
  joins?: boolean;
}

const wrappers = new Map<string, Wrapper>([
  ["builtin", {}],
  ["busybox", {}],
  ["chroot", { operands: 1 }],
  ["command", {}],
  ["doas", { valued: "-u -C" }],
  ["env", { valued: "-u -C --unset --chdir" }],
  ["eval", { joins: true }],
  ["exec", { valued: "-a" }],
  ["flock", { valued: "-w -E --timeout", operands: 1 }],
  ["ionice", { valued: "-c -n --class --classdata" }],
  ["nice", { valued: "-n --adjustment" }],
  ["nohup", {}],
  ["setsid", {}],
  ["stdbuf", { valued: "-i -o -e" }],
  ["sudo", { valued: "-u -g -h -p -r -t -C -D -R -T -U --user --group --host --prompt --chdir" }],
  ["time", { valued: "-f -o --format --output" }],
  ["timeout", { valued: "-k -s --kill-after --signal", operands: 1 }],
  ["watch", { valued: "-n --interval", joins: true }],
  ["xargs", { valued: "-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars" }],
]);

const shells = new Set(["bash", "sh", "zsh", "dash", "ksh", "ash"]);
const findActions = new Set(["-exec", "-execdir", "-ok", "-okdir"]);

/** The program's name without its directory. */
export function programOf([first = ""]: string[]): string {
  return first.slice(first.lastIndexOf("/") + 1);
}

export function wrappedBy(words: string[]): Wrapped[] {
  const program = programOf(words);
  const args = words.slice(1);
  if (program === "find") return runByFind(args);
  if (shells.has(program)) return runByShell(args);
  if (program === "su") return scriptAfter(args, /^(-[lmp]*c|--command)$/);
  if (program === "command" && /^-p?[vV]$/.test(args[0] ?? "")) return [];

  const wrapper = wrappers.get(program);
  if (!wrapper) return [];
  const rest = args.slice(endOfOptions(args, wrapper.valued) + (wrapper.operands ?? 0));
  if (program === "flock" && rest[0] === "-c") return scriptAfter(rest, /^-c$/);
  if (wrapper.joins || (program === "env" && args[0] === "-S")) return [{ type: "script", text: rest.join(" ") }];
  return rest.length > 0 ? [{ type: "words", words: rest }] : [];
}

/** Where the leading options, and any `NAME=value` among them, end. */
export function endOfOptions(args: string[], valued = ""): number {
  const takesValue = new Set(valued.split(" "));
  let index = 0;
  for (let word = args[0]; word !== undefined && /^(-|\w+=)/.test(word); word = args[index]) {
    // In a bundle, the first option that takes a value takes the rest of the word: `-uroot` holds no `-t`.
    const options = /^-[a-z]+$/i.test(word) ? [...word.slice(1)].map((letter) => `-${letter}`) : [word];
    index += options.findIndex((option) => takesValue.has(option)) === options.length - 1 ? 2 : 1;
  }
  return index;
}

function scriptAfter(args: string[], option: RegExp): Wrapped[] {
  const text = args.find((_, index) => option.test(args[index - 1] ?? ""));
  return text === undefined ? [] : [{ type: "script", text }];
}

function runByShell(args: string[]): Wrapped[] {
  let readsArgument = false;
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? "";
    if (!/^[-+]/.test(word)) return readsArgument ? [{ type: "script", text: word }] : [];
    if (word.startsWith("--")) continue;
    readsArgument ||= word.includes("c");
    if (/o$/i.test(word)) index++;
  }
  return [{ type: "stdin" }];
}

function runByFind(args: string[]): Wrapped[] {
  const found: Wrapped[] = [];
  let words: string[] | undefined;
  for (const word of args) {
    if (word === ";" || (word === "+" && words?.at(-1) === "{}")) words = undefined;
    else if (words) words.push(word);
    else if (findActions.has(word)) {
      words = [];
      found.push({ type: "words", words });
    }
  }
  return found;
}
