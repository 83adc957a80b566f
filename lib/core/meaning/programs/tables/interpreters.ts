import { effectsOfCode } from "@/lib/core/meaning/inline-code";
import { literal, unknownText, type Word } from "@/lib/core/meaning/meaning";
import { withHome } from "@/lib/core/meaning/paths";
import { contentOf, type Invocation, joinWords, scopeOfRunner } from "@/lib/core/meaning/programs/invocation";
import type { Program, ProgramTable } from "@/lib/core/meaning/programs/program";
import { excerpt } from "@/lib/core/text";
import { editOrRead } from "./files";

/** `--eval` is the name that Sluice gives to whichever option takes code. */
function interpreter(options: string): Program {
  return { options, stopsAtOperand: true, follow: interpret };
}

export const nodeOptions = "-e -p --print --eval=, -r --require=, --import=, --loader=, --env-file=, -C --conditions=";

/** Languages whose one-line programs agents write. */
export const interpreters: ProgramTable = {
  "python py": {
    ...interpreter("-c --eval=, -m, -W=, -X="),
    follow(invocation) {
      if (!invocation.has("-m")) return interpret(invocation);
      invocation.command.fedBy = [];
      return invocation.run(invocation.rest, { scope: scopeOfRunner(invocation) });
    },
  },
  "node nodejs tsx ts-node": interpreter(nodeOptions),
  ruby: interpreter("-e --eval=, -r=, -I=, -i --in-place?"),
  perl: interpreter("-e -E --eval=, -M?, -I=, -F?, -i --in-place?"),
  rails: {
    subcommands: { "runner r": { follow: (invocation) => followCode(invocation, joinWords(invocation.operands)) } },
  },
  php: interpreter("-r --eval=, -d="),
};

/** Finds the code that an interpreter runs, in an option, a file or its input, and records what that does. */
export function interpret(invocation: Invocation): undefined {
  const { command, rest, input, has, valuesOf, use, scope } = invocation;
  const [file] = has("--eval") || rest[0]?.text === "-" ? [] : rest;
  const code = joinWords(has("--eval") ? valuesOf("--eval") : file ? contentOf(file, scope) : (input ?? []), "\n");
  command.fedBy = code.from ?? [];
  followCode(invocation, code);

  // `perl -pi -e` and `ruby -i` edit the files that follow the code.
  const readsFiles = has("--eval") && has("--in-place", "-n", "-p") && /^(perl|ruby)/.test(command.program);
  if (readsFiles) editOrRead(invocation, rest);
  if (!file) return;
  use("read", file, false);
  // A rule can then name `manage.py flush` or `console doctrine:schema:drop` however the script is started.
  if (/\.\w+$|(^|\/)bin\/[^/]+$|^artisan$/.test(file.text))
    invocation.run(rest, { scope: scopeOfRunner(invocation), isDetached: true });
}

/** Records the paths, commands and SQL that a short program spells out, and that the rest of it is unknown. */
export function followCode(invocation: Invocation, code: Word): void {
  const { command, use, scope } = invocation;
  const { collector, home } = scope;
  if (code.text === "") return;
  collector.spend(code.text.length);
  const language = `\`${excerpt(command.program)}\``;
  collector.addUnknown(
    code.text === unknownText ? `the code that ${language} runs` : `what else the code for ${language} does`,
  );

  const start = { scope: scopeOfRunner(invocation), isDetached: true };
  for (const effect of effectsOfCode(code.text)) {
    if (effect.type === "sql") collector.addSql(literal(effect.text));
    else if (effect.type === "script") invocation.runScript(literal(effect.text), start);
    else if (effect.type === "command")
      invocation.run(
        effect.words.map((word) => withHome(literal(word), home)),
        start,
      );
    else {
      const unknown = effect.path.includes("$") ? "a path that the code works out" : undefined;
      use(effect.access, withHome({ ...literal(effect.path), unknown }, home), effect.isRecursive);
    }
  }
}
