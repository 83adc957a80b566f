import { type Branch, literal, type Word } from "@/lib/core/meaning/meaning";
import { hasFileExtension } from "@/lib/core/meaning/paths";
import { contentOf, type Invocation, withText } from "@/lib/core/meaning/programs/invocation";
import type { Program, ProgramTable } from "@/lib/core/meaning/programs/program";
import { move } from "./copying";
import { applyPatch } from "./files";

const messageOptions = "-m --message=, -F --file=read";
const usualBranchStart = /^((feat|feature|(bug|hot)?fix|chore|dependabot|renovate|origin|upstream)\/|v\d+\.\d)/;
const quiet = "-q --quiet, -v --verbose";

const subcommands: Record<string, Program> = {
  push: {
    options: `${quiet}, -f --force, --force-with-lease, --force-if-includes, -d --delete, -n --dry-run, --no-verify,
      -u --set-upstream, -o --push-option=, --repo=, --receive-pack=, --branches --all, --mirror: --mirror --force`,
    follow: push,
  },
  commit: {
    options: `${quiet}, ${messageOptions}, -n --no-verify, -a --all, --amend, -C --reuse-message=, -c --reedit-message=,
      --author=, --date=, --fixup=, --squash=, --trailer=, -t --template=, -S --gpg-sign?, -u --untracked-files?`,
  },
  checkout: {
    options: `${quiet}, -b=, -B=, --orphan=, -f --force, -t --track, -d --detach, -p --patch, -m --merge, --conflict=`,
    follow: checkout,
  },
  switch: {
    options: `${quiet}, -c --create=, -C --force-create=, --orphan=, -f --discard-changes --force, -d --detach, -m --merge`,
    follow: (invocation) => switchTo(invocation, invocation.valuesOf("--create", "--force-create", "--orphan")),
  },
  restore: {
    options: `${quiet}, -S --staged, -W --worktree, -s --source=, -p --patch`,
    follow({ operands, has, imply, use }) {
      if (!has("--staged")) imply("--worktree");
      if (has("--worktree")) for (const path of operands) use("write", path, true);
    },
  },
  reset: { options: `${quiet}, --hard, --soft, --mixed, --merge, --keep, -p --patch` },
  clean: {
    options: "-f --force, -n --dry-run, -d, -e --exclude=, -i --interactive, -q --quiet",
    follow({ operands, has, use }) {
      // Only untracked files go, and which those are isn't known.
      for (const folder of operands.length > 0 ? operands : [literal(".")]) {
        if (has("--force")) use("delete", { ...withText(folder, `${folder.text}/(untracked files)`), isGlob: true });
      }
    },
  },
  branch: {
    options: `${quiet}, -d --delete, -D: --delete --force, -f --force, -m --move, -M: --move --force, -c --copy,
      -C: --copy --force, -r --remotes, -a --all, -u --set-upstream-to=, --format=, --sort=`,
    follow(invocation) {
      const { command, operands, has } = invocation;
      const named = has("--delete") ? operands : has("--force") ? operands.slice(0, 1) : [];
      if (named.length > 0)
        command.branches = named.map(({ text, unknown }) => (unknown ? { missingFact: unknown } : { name: text }));
      return has("--show-current") ? printBranch(invocation) : undefined;
    },
  },
  stash: { options: `-m --message=, -u --include-untracked, -a --all, -k --keep-index, -p --patch` },
  tag: { options: `${messageOptions}, -d --delete, -f --force, -a --annotate, -l --list` },
  merge: { options: `${messageOptions}, -s --strategy=, -X --strategy-option=, --no-verify, -n --no-stat` },
  rebase: {
    options:
      "-i --interactive, -x --exec=script, --onto=, -s --strategy=, -X --strategy-option=, -f --force-rebase, -r --rebase-merges",
  },
  "cherry-pick": { options: "-n --no-commit, -m --mainline=" },
  revert: { options: "-n --no-commit, -m --mainline=" },
  fetch: { options: "-p --prune, -f --force, --depth=, -n --no-tags" },
  pull: { options: "-r --rebase, -f --force, --depth=" },
  "add stage": { options: "-n --dry-run, -f --force, -A --all, -u --update, -p --patch", operands: ["read"] },
  rm: {
    options: "-n --dry-run, -f --force, -r --recursive, --cached",
    follow({ operands, has, use }) {
      // Without `--force`, git deletes only what it can restore, so nothing is lost however many files go.
      for (const path of has("--cached") ? [] : operands) {
        if (has("--force")) use("delete", path);
        else use("delete", { ...path, isGlob: false }, false);
      }
    },
  },
  mv: { options: "-n --dry-run, -f --force", follow: move },
  apply: {
    options: "--check --dry-run, -R --reverse, -p=, --directory=",
    operands: ["read"],
    follow(invocation) {
      const { operands, input, scope } = invocation;
      applyPatch(invocation, operands.length > 0 ? operands.flatMap((file) => contentOf(file, scope)) : input);
    },
  },
  clone: {
    options: "-b --branch=, --depth=, -o --origin=, -c --config=, --filter=, -n --no-checkout",
    operands: ["text", "write"],
  },
  init: { options: "-b --initial-branch=", operands: ["write"] },
  worktree: {
    subcommands: {
      add: { options: "-b=, -B=", operands: ["write", "text"] },
      remove: {},
      prune: { options: "-n --dry-run" },
    },
  },
  submodule: { options: "-f --force", subcommands: { foreach: { wraps: { joins: true } } } },
  remote: { subcommands: { "remove rm": {}, prune: { options: "-n --dry-run" } } },
  reflog: { options: "-n --dry-run" },
  prune: { options: "-n --dry-run" },
  "update-ref": { options: "-d --delete, -m=" },
  log: { options: "-n --max-count=, -S=, -G=, --grep=, --author=, --since=, --until=, --format=, -p --patch" },
  grep: { options: "-e=pattern, -f=patternfile, -A=, -B=, -C=", operands: ["pattern", "read"] },
  diff: { options: "-U --unified?, -S=, -G=", follow: readShownFiles },
  show: { options: "--format=", follow: readShownFiles },
  "cat-file": { follow: readShownFiles },
  blame: { options: "-L=", follow: readShownFiles },
  "rev-parse": {
    follow(invocation) {
      const { has, operands, scope } = invocation;
      const { project } = scope.collector.facts;
      if (has("--show-toplevel")) return project && scope.cwd.startsWith(project) ? [literal(project)] : undefined;
      return has("--abbrev-ref") && operands[0]?.text === "HEAD" ? printBranch(invocation) : undefined;
    },
  },
};

const changesBranch = new Set(["checkout", "switch"]);

export const git: ProgramTable = {
  git: {
    options: "-C=cwd, -c=, --git-dir=, --work-tree=cwd, --namespace=, -h --help",
    abbreviates: true,
    subcommands: Object.fromEntries(
      Object.entries(subcommands).map(([name, entry]) => [
        name,
        changesBranch.has(name) ? entry : onCurrentBranch(entry),
      ]),
    ),
  },
  gh: {
    options: "-R --repo=, -t --title=, -b --body=, -F --body-file=read, -X --method=, -H --header=, -q --jq=, -f=",
    subcommands: { gist: { subcommands: { create: { options: "-d --desc=", operands: ["read"] } } } },
  },
};

/** Notes the branch that the command runs on, since an earlier part of the call may have switched to it. */
function onCurrentBranch(entry: Program): Program {
  return {
    ...entry,
    follow(invocation) {
      const { branch, collector } = invocation.scope;
      if (branch) collector.checkedOut.push(branch);
      invocation.command.branches = branch ? [branch] : [];
      return entry.follow?.(invocation);
    },
  };
}

function push({ command, operands, has, imply, scope }: Invocation): void {
  const refspecs = operands.slice(has("--repo") ? 0 : 1);
  if (refspecs.some(({ text }) => text.startsWith("+"))) imply("--force");
  if (refspecs.some(({ text }) => /^\+?:./.test(text))) imply("--delete");

  const current = scope.branch ? [scope.branch] : [];
  const targets = refspecs.flatMap(({ text, unknown }): Branch[] => {
    const name = text.slice(text.lastIndexOf(":") + 1).replace(/^\+?((refs\/)?heads\/)?/, "");
    if (unknown && name.includes("$")) return [{ missingFact: unknown }];
    if (name === "HEAD" || name === "@") return current;
    return name.startsWith("refs/") ? [] : [{ name: name || "*" }];
  });
  if (has("--all", "--mirror")) command.branches = [{ name: "*" }];
  else command.branches = refspecs.length > 0 || has("--tags") ? targets : current;
}

/**
 * `git checkout NAME` switches to a branch or overwrites a file. Without the repository, the name's form decides which.
 */
function checkout(invocation: Invocation): void {
  const { command, operands, has, valuesOf, imply, use } = invocation;
  const created = valuesOf("-b", "-B", "--orphan");
  const separator = command.words.findIndex(({ text }) => text === "--");
  const [first] = operands;
  const afterFirst = first && looksLikePath(first) ? operands : operands.slice(1);
  const paths = separator >= 0 ? command.words.slice(separator + 1) : created.length > 0 ? [] : afterFirst;
  if (paths.length > 0 || has("--patch")) imply("--");
  else switchTo(invocation, created);
  for (const path of paths) use("write", path, true);
}

function looksLikePath({ text, isGlob }: Word): boolean {
  if (!isGlob && usualBranchStart.test(text)) return false;
  // A branch such as `release/1.x` has a dot too, but a digit before it.
  const hasSuffix = hasFileExtension(text) || /[^\d.]\.[a-z]\w{0,9}$/i.test(text);
  return (
    isGlob ||
    hasSuffix ||
    /^(\.|\/|:\/|(src|lib)(\/|$)|(apps?|packages)\/)|[*/]$|(^|\/)([A-Z]\w+file|LICENSE|README)$/.test(text)
  );
}

function switchTo({ command, operands, has, scope }: Invocation, [created]: Word[]): void {
  const target = created ?? operands[0];
  if (has("--detach")) scope.branch = undefined;
  else if (target?.unknown || target?.text === "-")
    scope.branch = { missingFact: target.unknown ?? "which branch was checked out before" };
  else if (target)
    scope.branch = { name: has("--track") && !created ? target.text.replace(/^[^/]*\//, "") : target.text };
  if (created && scope.branch) command.branches = [scope.branch];
}

function printBranch({ scope: { branch } }: Invocation): Word[] | undefined {
  return branch && "name" in branch ? [literal(branch.name)] : undefined;
}

/** `git show HEAD:.env` and `git diff .env` print the file as surely as `cat` does. */
function readShownFiles({ operands, has, use }: Invocation): void {
  if (has("--stat", "--name-only", "--name-status", "--quiet")) return;
  // `:!.env` and `:(exclude).env` leave the file out.
  for (const operand of operands.filter(({ text }) => !/^:([!^]|\(exclude)/.test(text))) {
    const path = withText(operand, operand.text.slice(operand.text.indexOf(":") + 1));
    if (path.text !== operand.text || (looksLikePath(path) && !/\w\.\./.test(path.text))) use("read", path, false);
  }
}
