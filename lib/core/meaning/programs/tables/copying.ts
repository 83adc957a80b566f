import { literal, type Word } from "@/lib/core/meaning/meaning";
import { baseName } from "@/lib/core/meaning/paths";
import { type Invocation, withText } from "@/lib/core/meaning/programs/invocation";
import { parseArguments } from "@/lib/core/meaning/programs/parse-arguments";
import type { Program, ProgramTable } from "@/lib/core/meaning/programs/program";

const targetOptions = "-t --target-directory=, -S --suffix=";

const tarOptions: Program = {
  options: `-c --create, -x --get --extract, -t --list, -r --append, -u --update, -f --file=, -C --directory=,
    -T --files-from=, -X --exclude-from=, --exclude=, --strip-components=, -O --to-stdout`,
};

/** Programs that copy, move, link or pack files, where an operand's role depends on its place and on the options. */
export const copying: ProgramTable = {
  cp: { options: `${targetOptions}, -r -R --recursive, -a --archive: --archive --recursive`, follow: copy },
  mv: { options: targetOptions, follow: move },
  install: {
    options: `${targetOptions}, -m --mode=, -o --owner=, -g --group=, -d --directory`,
    follow(invocation) {
      if (!invocation.has("--directory")) return copy(invocation);
      for (const folder of invocation.operands) invocation.use("write", folder);
    },
  },
  ln: {
    options: `${targetOptions}, -s --symbolic, -r --relative`,
    follow(invocation) {
      const { operands, has, use } = invocation;
      const all = operands.length === 1 && !has("--target-directory") ? [...operands, literal(".")] : operands;
      for (const { target } of transfers({ ...invocation, operands: all })) use("write", target);
    },
  },
  scp: { options: "-r --recursive, -i=, -P=, -o=, -F=, -J=, -l=, -c=", follow: copy },
  rsync: {
    options: `-r --recursive, -a --archive: --archive --recursive, -n --dry-run, -e --rsh=, --exclude=, --include=,
      -f --filter=, --exclude-from=, --files-from=, --chmod=, --chown=, --port=,
      --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded --delete`,
    follow(invocation) {
      const { has, use } = invocation;
      copy(invocation);
      for (const { source, target } of transfers(invocation)) {
        if (has("--delete") && !isRemote(target)) use("delete", target, true);
        if (has("--remove-source-files") && !isRemote(source)) use("delete", source);
      }
    },
  },
  "tar bsdtar": { ...tarOptions, follow: packOrUnpack },
  zip: { options: "-r --recursive, -x --exclude=, -P=", operands: ["write", "read"] },
  unzip: {
    options: "-d=, -P=, -x=",
    operands: ["read", "text"],
    follow({ has, valuesOf, use }) {
      if (!has("-l", "-t", "-p", "-v")) use("write", valuesOf("-d")[0] ?? literal("."), true);
    },
  },
  "gzip bzip2 xz gunzip bunzip2 unxz": {
    options: "-c --stdout, -d --decompress, -k --keep, -l --list, -t --test",
    operands: ["read"],
    follow({ command: { program }, operands, has, use }) {
      if (has("--stdout", "--list", "--test")) return;
      const suffix = { gzip: ".gz", bzip2: ".bz2", xz: ".xz" }[program];
      for (const file of operands) {
        const made = suffix && !has("--decompress") ? file.text + suffix : file.text.replace(/\.\w{1,3}$/, "");
        use("write", withText(file, made));
        if (!has("--keep")) use("delete", { ...file, isGlob: false });
      }
    },
  },
};

function copy(invocation: Invocation): void {
  for (const { source, target } of transfers(invocation)) {
    if (!isRemote(source)) invocation.use("read", source);
    if (!isRemote(target)) invocation.use("write", target);
  }
}

/** Moving a folder loses nothing, so it doesn't count as a recursive delete. */
export function move(invocation: Invocation): void {
  copy(invocation);
  for (const { source } of transfers(invocation)) invocation.use("delete", { ...source, isGlob: false }, false);
}

/** Pairs each source with where it goes. A lone target that may or may not be a folder is taken as it is written. */
function transfers({ command, operands, valuesOf }: Invocation): { source: Word; target: Word }[] {
  const [given] = valuesOf("--target-directory");
  const target = given ?? operands.at(-1);
  const sources = given ? operands : operands.slice(0, -1);
  if (!target) return [];
  const isFolder = given || sources.length > 1 || /(^|\/)\.{0,2}$/.test(target.text) || target.written === "~";
  return sources.map((source) => {
    // For rsync, `folder/` means what is in the folder.
    const isContents = command.program === "rsync" && source.text.endsWith("/");
    if (isContents || !(isFolder || source.isGlob)) return { source, target };
    const inside = withText(target, `${target.text}/${baseName(source.text.replace(/^[^/]*:/, ""))}`);
    return { source, target: { ...inside, isGlob: source.isGlob || target.isGlob } };
  });
}

/** Such as `deploy@web1:/srv/app`. */
function isRemote({ text }: Word): boolean {
  return /^[^/]{2,255}?:/.test(text);
}

function packOrUnpack({ command: { words }, use }: Invocation): void {
  // `tar czf x.tgz` needs no dash.
  const [, first = literal(""), ...rest] = words;
  const parsed = parseArguments(tarOptions, [withText(first, first.text.replace(/^(?!-)/, "-")), ...rest]);
  const option = (wanted: string) => parsed.options.find(({ name }) => name === wanted);
  const [archive, folder] = [option("--file")?.value, option("--directory")?.value];
  const isPacking = option("--create") ?? option("--append") ?? option("--update");

  if (archive) use(isPacking ? "write" : "read", archive, false);
  if (option("--extract") && !option("--to-stdout")) use("write", folder ?? literal("."), true);
  if (!isPacking) return;
  for (const path of parsed.arguments.filter(({ kind }) => kind === "operand")) {
    const isRelative = folder && !/^[/~$]/.test(path.text);
    use("read", isRelative ? { ...path, unknown: folder.unknown, text: `${folder.text}/${path.text}` } : path, true);
  }
}
