import { literal, type Word } from "@/lib/core/meaning/meaning";
import { contentOf, type Invocation, joinWords, scopeOfRunner } from "@/lib/core/meaning/programs/invocation";
import type { Program, ProgramTable, Wrapping } from "@/lib/core/meaning/programs/program";

function plain(options = "", wrapping: Wrapping = {}): Program {
  return { options, wraps: { isPlain: true, ...wrapping } };
}

/** Runs the text of one option in a shell, when it is given. */
function scriptOption(option: string) {
  return ({ valuesOf, runScript, rest }: Invocation) => {
    const [script] = valuesOf(option);
    return script && runScript(joinWords([script, ...rest]));
  };
}

export const shellNames = ["sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "eval", "source", "."];

/** Shells, and programs whose job is to run another command. */
export const wrappers: ProgramTable = {
  "sh bash zsh dash ksh ash fish": {
    options: "-o=, -O=, --rcfile=, -n --dry-run",
    stopsAtOperand: true,
    follow: shell,
  },
  eval: {
    stopsAtOperand: true,
    follow: ({ rest, scope, runScript }) => runScript(joinWords(rest), { scope }),
  },
  "source .": {
    stopsAtOperand: true,
    follow: (invocation) => runFile(invocation, invocation.rest[0], invocation.scope),
  },
  trap: { operands: ["script", "text"] },
  "builtin command": {
    stopsAtOperand: true,
    // They run in the shell itself, so `command cd` changes its folder. `command -v` only prints a program's path.
    follow: ({ rest, has, run, scope }) =>
      has("-v", "-V") ? rest.map(({ text }) => literal(`/usr/bin/${text}`)) : run(rest, { scope }),
  },
  "busybox nohup setsid": plain(),
  chroot: plain("", { after: 1 }),
  doas: plain("-u=, -C="),
  env: { ...plain("-u --unset=, -C --chdir=cwd, -S --split-string="), follow: scriptOption("--split-string") },
  exec: plain("-a="),
  flock: { ...plain("-w --timeout=, -E=, -c --command=", { after: 1 }), follow: scriptOption("--command") },
  ionice: plain("-c --class=, -n --classdata="),
  nice: plain("-n --adjustment="),
  stdbuf: plain("-i=, -o=, -e="),
  su: { options: "-c --command=, -s --shell=", follow: scriptOption("--command") },
  sudo: {
    ...plain("-u --user=, -g --group=, -h --host=, -p --prompt=, -D --chdir=cwd, -r=, -t=, -C=, -R=, -T=, -U="),
    // `sudo -s` and `sudo -i` start a shell.
    follow: ({ rest, has, run }) => (rest.length === 0 && has("-s", "-i") ? run([literal("sh")]) : undefined),
  },
  time: plain("-f --format=, -o --output=write"),
  timeout: plain("-k --kill-after=, -s --signal=", { after: 1 }),
  watch: plain("-n --interval=", { joins: true }),
  "caffeinate unbuffer chronic cross-env gtimeout noglob": { wraps: {} },
  "strace ltrace": { options: "-o=write, -e=, -p=, -s=", wraps: {} },
  "xvfb-run": { options: "-s --server-args=, -n=", wraps: {} },
  "dotenv env-cmd": { options: "-e=, -f=, -c=, -v=", wraps: {}, subcommands: { run: { wraps: {} } } },
  "dotenvx doppler op infisical": { subcommands: { run: { options: "-f --env-file=, --env=, -p=, -c=", wraps: {} } } },
  "direnv aws-vault": { subcommands: { exec: { wraps: { after: 1 } } } },
  "nix-shell": { options: "--command --run=script" },
  concurrently: { options: "-n --names=, -c=", operands: ["script"] },
  "pwsh powershell": {
    singleDash: true,
    options: "-c -command -Command=, -ExecutionPolicy=, -File=read",
    follow(invocation) {
      const [script] = invocation.valuesOf("-Command");
      return (
        script &&
        invocation.runScript(joinWords([script, ...invocation.operands]), { scope: scopeOfRunner(invocation) })
      );
    },
  },
  ssh: {
    options: "-b=, -c=, -D=, -E=, -e=, -F=, -I=, -i=, -J=, -L=, -l=, -m=, -O=, -o=, -p=, -R=, -S=, -W=, -w=",
    wraps: { after: 1, joins: true, isRemote: true },
  },
  sshpass: { options: "-p=, -f=", wraps: {} },
};

function shell(invocation: Invocation): Word[] | undefined {
  const { command, rest, input, has, runScript } = invocation;
  const scope = invocation.scope.child();
  const [first, ...others] = rest;
  const readsInput = !has("-c") && (!first || first.text === "-" || first.text === "/dev/stdin" || has("-s"));
  command.isInteractiveShell = readsInput;
  scope.setArguments(readsInput ? rest : others.slice(has("-c") ? 1 : 0));
  if (has("--dry-run", "--version")) return undefined;
  if (!readsInput && !has("-c")) return runFile(invocation, first, scope);

  const script = readsInput ? input && joinWords(input, "\n") : first;
  command.fedBy = script?.from ?? [];
  return script && runScript(script, { scope, isDetached: readsInput });
}

function runFile(invocation: Invocation, file: Word | undefined, scope = invocation.scope): Word[] | undefined {
  if (!file) return undefined;
  invocation.use("read", file, false);
  const content = file.text === "/dev/stdin" ? (invocation.input ?? []) : contentOf(file, invocation.scope);
  const script = joinWords(content, "\n");
  invocation.command.fedBy = script.from ?? [];
  return invocation.runScript(script, { scope });
}
