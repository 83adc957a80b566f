import { literal, type Word } from "@/lib/core/meaning/meaning";
import { filesInPatch } from "@/lib/core/meaning/patch";
import { resolvePath } from "@/lib/core/meaning/paths";
import { type Invocation, joinWords, withText } from "@/lib/core/meaning/programs/invocation";
import type { Program, ProgramTable } from "@/lib/core/meaning/programs/program";

const reads: Program = { operands: ["read"] };
const searchOptions = `-e --regexp=pattern, -f --file=patternfile, -m --max-count=, -A --after-context=,
  -B --before-context=, -C --context=, -i --ignore-case, -n --line-number, -l --files-with-matches`;

/** Programs that read, write or delete the files that they are given. */
export const files: ProgramTable = {
  "cat tac zcat": { ...reads, printsInput: true },
  "head tail": { ...reads, printsInput: true, options: "-n --lines=, -c --bytes=, -f --follow?, --pid=" },
  sort: { ...reads, printsInput: true, options: "-o --output=write, -k --key=, -t --field-separator=, -r --reverse" },
  uniq: { operands: ["read", "write"], printsInput: true, options: "-f --skip-fields=, -s --skip-chars=, -w=" },
  [`less more most bat batcat nl rev od hexdump hd strings wc paste join comm cmp column fold fmt expand pr iconv md5sum
    sha1sum sha256sum sha512sum shasum cksum view open xdg-open code`]: reads,
  xxd: { operands: ["read", "write"], options: "-l=, -s=, -c=, -g=" },
  "base64 base32": { ...reads, options: "-w --wrap=, -o --output=write, -d --decode" },
  cut: { ...reads, options: "-d --delimiter=, -f --fields=, -c --characters=, -b --bytes=" },
  "diff sdiff colordiff": { ...reads, options: "-r --recursive, -U=, -x --exclude=, -I=" },
  "vi vim nvim nano emacs ed": { ...reads, options: "-c=" },
  "grep egrep fgrep zgrep": {
    options: `${searchOptions}, -r -R --recursive, --include=, --exclude=, --exclude-dir=, -d=`,
    operands: ["pattern", "read"],
    defaultPath: ".",
    follow: (invocation) => readIncluded(invocation, "--include"),
  },
  "rg ag ack": {
    options: `${searchOptions}, -g --iglob --glob=, -t --type=, -T --type-not=, -r --replace=, -j=, -M=, --max-depth=`,
    operands: ["pattern", "read"],
    isRecursive: true,
    follow: (invocation) => (invocation.has("--files") ? undefined : readIncluded(invocation, "--glob")),
  },
  sed: {
    options: "-e --expression=pattern, -f --file=patternfile, -i --in-place?, -n --quiet, -r -E --regexp-extended",
    follow(invocation) {
      // On macOS, `-i` is followed by a suffix that is usually empty.
      const operands = invocation.operands.filter(({ text }) => text !== "");
      editOrRead(invocation, operands.slice(invocation.has("--expression", "--file") ? 0 : 1));
    },
  },
  "awk gawk mawk": {
    options: "-f --file=patternfile, -F --field-separator=, -v --assign=, -i --include=",
    follow(invocation) {
      const { operands, has, valuesOf, imply } = invocation;
      if (valuesOf("--include").some(({ text }) => text === "inplace")) imply("--in-place");
      editOrRead(
        invocation,
        operands.slice(has("--file") ? 0 : 1).filter(({ text }) => !/^\w+=/.test(text)),
      );
    },
  },
  "jq yq": {
    options: "-f --from-file=patternfile, -i --inplace --in-place, -r --raw-output, --arg=, --argjson=, --indent=, -o=",
    follow(invocation) {
      const { operands, has, valuesOf } = invocation;
      // `--arg` takes two words, and the second is read as an operand.
      editOrRead(invocation, operands.slice(valuesOf("--arg", "--argjson").length + (has("--from-file") ? 0 : 1)));
    },
  },
  openssl: {
    singleDash: true,
    options: "-in=read, -inkey=read, -out=write, -keyout=write",
    // These print only the public part of what they are given.
    subcommands: { x509: { options: "-in=" }, req: { options: "-in=" } },
  },
  gpg: { ...reads, options: "-o --output=write, -r --recipient=, -u --local-user=" },

  tee: {
    options: "-a --append",
    operands: ["write"],
    follow({ operands, input = [], scope }) {
      for (const file of operands) scope.collector.contents.set(resolvePath(scope.cwd, file), input);
      return input;
    },
  },
  sponge: { operands: ["write"] },
  touch: { operands: ["write"], options: "-d --date=, -r --reference=, -t=" },
  "mkdir mkfifo": { operands: ["write"], options: "-p --parents, -m --mode=" },
  truncate: { operands: ["write"], options: "-s --size=, -r --reference=" },
  "chmod chown chgrp": {
    options: "-R --recursive, -r, -f --silent",
    // A mode such as `-x` looks like an option, so the first operand is a mode or an owner only if more follow.
    follow({ operands, use }) {
      for (const path of operands.slice(operands.length > 1 ? 1 : 0)) use("write", path);
    },
  },
  "mkfs mke2fs mkswap wipefs blkdiscard": { operands: ["write"], options: "-t --type=, -L=" },
  dd: {
    follow({ operands, use }) {
      for (const operand of operands.filter(({ text }) => /^[io]f=/.test(text))) {
        use(operand.text.startsWith("i") ? "read" : "write", withText(operand, operand.text.slice(3)));
      }
    },
  },
  patch: {
    options: "-i --input=read, -o --output=write, -d --directory=cwd, -p --strip=, -R --reverse",
    operands: ["write", "read"],
    follow: (invocation) => void (invocation.operands.length > 0 || applyPatch(invocation, invocation.input)),
  },
  "apply_patch applypatch": { follow: (invocation) => applyPatch(invocation, invocation.input ?? invocation.operands) },

  rm: { operands: ["delete"], abbreviates: true, options: "-r -R --recursive, -f --force, -d --dir, -v --verbose" },
  "rmdir unlink": { operands: ["delete"] },
  shred: { operands: ["delete"], options: "-n --iterations=, -s --size=" },
  "rimraf trash trash-put del-cli": { operands: ["delete"], isRecursive: true },

  ls: { options: "-R --recursive, -r --reverse, -I --ignore=", follow: listNames },
  "stat file du tree lsof": {},

  "remove-item": {
    singleDash: true,
    operands: ["delete"],
    options:
      "-r -Recurse -recurse --recursive, -Force --force, -Path -LiteralPath=delete, -WhatIf --dry-run, -ErrorAction=",
  },
  "get-content": { singleDash: true, operands: ["read"], options: "-Path -LiteralPath=read" },
  "set-content add-content out-file": {
    singleDash: true,
    operands: ["write", "text"],
    options: "-Path -FilePath=write, -Value=",
  },
};

/** Records the files that a patch changes. */
export function applyPatch({ use, scope }: Invocation, patch: Word[] = []): void {
  const { text, unknown } = joinWords(patch, "\n");
  scope.collector.spend(text.length);
  if (unknown || patch.length === 0) scope.collector.addUnknown("which files the patch changes");
  for (const { access, path } of filesInPatch(text)) use(access, literal(path), false);
}

/** Records the paths as written if the program edits in place, as `sed -i` does, and else as read. */
export function editOrRead({ has, valuesOf, use }: Invocation, paths: Word[]): void {
  for (const path of paths) {
    use(has("--in-place") ? "write" : "read", path, false);
    // `-i.bak` keeps a copy.
    for (const suffix of valuesOf("--in-place")) use("write", withText(path, path.text + suffix.text), false);
  }
}

/** `grep -r --include '*.pem'` reads the files of that name, wherever they are. */
function readIncluded({ valuesOf, use }: Invocation, option: string): void {
  for (const name of valuesOf(option).filter(({ text }) => !text.startsWith("!"))) {
    use("read", { ...withText(name, `**/${name.text}`), isGlob: true }, false);
  }
}

/** With wildcards, `ls` prints the names that they stand for. For a folder it prints bare names, which aren't known. */
function listNames({ operands }: Invocation): Word[] | undefined {
  return operands.length > 0 && operands.every(({ isGlob }) => isGlob) ? operands : undefined;
}
