import type { Argument, Option, Word } from "@/lib/core/meaning/meaning";
import { memoizeByObject } from "@/lib/core/memoize-by-object";
import type { ArgumentRole, Program } from "./program";

interface OptionEntry {
  names: string[];
  takes?: "value" | "attached value";
  role?: ArgumentRole;
}

export interface ParsedArguments {
  /** The entry of the innermost subcommand, or else the program's own. */
  entry: Program;
  options: (Option & { role?: ArgumentRole; takesValue?: boolean })[];
  arguments: Argument[];
  /** For a program that stops at an operand, that word and all after it, less any operands of a wrapper's own. */
  rest: Word[];
}

/** The usual meanings of common options. A program's own entry overrides them. */
const usualOptions = tableOf("-f --force, -r --recursive, -a --all, -y --yes, --dryrun --dry-run");

/**
 * Sorts a program's words into subcommands, options and operands. In a rule's pattern, an option that takes a value may
 * be named without one, so it doesn't take the next option for its value.
 */
export function parseArguments(program: Program, words: Word[], { isPattern = false } = {}): ParsedArguments {
  const parsed: ParsedArguments = { entry: program, options: [], arguments: [], rest: [] };
  const entries = [program];
  let operands = 0;
  let optionsEnded = false;
  let index = 0;

  function entryFor(spelling: string): OptionEntry {
    const tables = entries.map(optionTableOf).reverse();
    for (const table of tables) if (table.has(spelling)) return table.get(spelling) as OptionEntry;
    const starts = program.abbreviates && spelling.length > 4 ? [...(tables[0] ?? [])] : [];
    const [only, other] = new Set(starts.filter(([name]) => name.startsWith(spelling)).map(([, entry]) => entry));
    if (only && !other) return only;
    return usualOptions.get(spelling) ?? { names: [spelling] };
  }

  function addOption(written: string, { names, takes, role }: OptionEntry, attached: Word | undefined): void {
    const next = words[index];
    const takesNext = !attached && takes === "value" && next && !(isPattern && next.text.startsWith("-"));
    const value = takesNext ? words[index++] : attached;
    // `kubectl --dry-run=none` is a real run.
    if (names[0] === "--dry-run" && /^(none|false)$/.test(value?.text ?? "")) return;
    for (const name of names) parsed.options.push({ name, written, value, role, takesValue: takes === "value" });
    if (value) parsed.arguments.push(asArgument(value, "option value"));
  }

  function addOptions(word: Word): void {
    const { text } = word;
    const from = (start: number): Word => ({ ...word, text: text.slice(start), written: word.written.slice(start) });
    if (text.startsWith("--") || program.singleDash) {
      const [spelling = text] = text.split("=", 1);
      addOption(spelling, entryFor(spelling), spelling === text ? undefined : from(spelling.length + 1));
      return;
    }
    // In a bundle, the first option that takes a value takes the rest of the word: `-uroot` holds no `-t`.
    const seen = new Set<string>();
    for (let at = 1; at < text.length; at++) {
      const spelling = `-${text[at]}`;
      if (seen.has(spelling)) continue;
      seen.add(spelling);
      const entry = entryFor(spelling);
      addOption(spelling, entry, entry.takes && at + 1 < text.length ? from(at + 1) : undefined);
      if (entry.takes) return;
    }
  }

  while (index < words.length) {
    const word = words[index++] as Word;
    const { subcommands, wraps, stopsAtOperand } = parsed.entry;
    if (!optionsEnded && word.text === "--") {
      parsed.options.push({ name: "--", written: "--" });
      optionsEnded = true;
    } else if (!optionsEnded && word.text.startsWith("-") && word.text !== "-") addOptions(word);
    else {
      const [name, subcommand] = (operands === 0 && subcommands && bySpelling(subcommands).get(word.text)) || [];
      if (name && subcommand) {
        parsed.arguments.push(asArgument(word, "subcommand", name));
        parsed.entry = subcommand;
        entries.push(subcommand);
      } else if ((wraps || stopsAtOperand) && operands >= (wraps?.after ?? 0)) {
        parsed.rest = words.slice(index - 1);
        break;
      } else {
        parsed.arguments.push(asArgument(word, "operand"));
        operands++;
      }
    }
  }
  return parsed;
}

/** The options and arguments that a rule can match. `sudo rm -rf` names the wrapper, so the rest counts as its own. */
export function matchableParts({ options, arguments: own, rest }: ParsedArguments) {
  if (rest.length === 0) return { options, arguments: own };
  const more = parseArguments({}, rest);
  return { options: [...options, ...more.options], arguments: [...own, ...more.arguments] };
}

function asArgument(word: Word, kind: Argument["kind"], text = word.text): Argument {
  return { text, written: word.written, unknown: word.unknown, isGlob: word.isGlob, from: word.from, kind };
}

/** Each subcommand's main name and entry, by every one of its spellings. */
const bySpelling = memoizeByObject((subcommands: Record<string, Program>) => {
  const table = new Map<string, [string, Program]>();
  for (const [key, entry] of Object.entries(subcommands)) {
    const [name = key, ...others] = key.split(" ");
    for (const each of [name, ...others]) table.set(each, [name, entry]);
  }
  return table;
});

const optionTableOf = memoizeByObject((program: Program) => tableOf(program.options ?? ""));

/** See `Program.options` for the notation. */
function tableOf(options: string): Map<string, OptionEntry> {
  const table = new Map<string, OptionEntry>();
  for (const option of options.split(",").filter((text) => text.trim())) {
    const [, list = "", mark, role] = /^([^=?]*)([=?])?(\w+)?$/.exec(option.trim()) ?? [];
    const [spellings = [], shortFor] = list.split(":").map((names) => names.trim().split(/\s+/));
    const takes = mark === undefined ? undefined : mark === "=" ? "value" : "attached value";
    const entry: OptionEntry = {
      names: shortFor ?? spellings.slice(-1),
      takes,
      role: role as ArgumentRole | undefined,
    };
    for (const spelling of spellings) table.set(spelling, entry);
  }
  return table;
}
