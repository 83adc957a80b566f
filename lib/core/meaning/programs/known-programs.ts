import { baseName } from "@/lib/core/meaning/paths";
import type { Program } from "./program";
import { builtins } from "./tables/builtins";
import { cloud } from "./tables/cloud";
import { copying } from "./tables/copying";
import { databases, otherSqlClient } from "./tables/databases";
import { files } from "./tables/files";
import { finding } from "./tables/finding";
import { git } from "./tables/git";
import { interpreters } from "./tables/interpreters";
import { network } from "./tables/network";
import { packages } from "./tables/packages";
import { wrappers } from "./tables/wrappers";

const tables = [builtins, files, copying, finding, git, wrappers, interpreters, packages, network, databases, cloud];

const programs = new Map(
  tables
    .flatMap(Object.entries)
    .flatMap(([names, entry]) => names.split(/\s+/).map((name) => [name, entry as Program])),
);

const sqlClientName = /^(\w{0,20}sql\w{0,20}|clickhouse[\w-]{0,20})$/;

/** A command's first word without its folder, the `.exe` of Windows, or the `@version` of `npx prisma@6`. */
export function programName(word: string): string {
  return baseName(word).replace(/\.exe$|(?<=\w)@[\w.^~-]{1,40}$/, "");
}

/** The one name of a program that has several: `python` for `python3.12`, `mkfs` for `mkfs.ext4`. */
export function canonicalProgramName(program: string): string {
  return /^(python|pip)(?=[\d.]+$)|^mkfs(?=\.)/.exec(program)?.[0] ?? program;
}

export function findProgram(program: string): Program | undefined {
  // PowerShell's commands, such as `Remove-Item`, can be typed in any letter case.
  const entry =
    programs.get(canonicalProgramName(program)) ??
    (program.includes("-") ? programs.get(program.toLowerCase()) : undefined);
  return entry ?? (sqlClientName.test(program) ? otherSqlClient : undefined);
}
