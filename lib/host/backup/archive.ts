import { spawnSync } from "node:child_process";
import { createReadStream, existsSync } from "node:fs";
import { open, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { z } from "zod";
import { messageOf } from "@/lib/core/errors";
import { SetupError } from "@/lib/host/setup-error";
import { runProgram } from "./run-program";

// The system's tar does the work. Unlike Node's libraries, it copes with files that change under it, and restores any
// link that an agent made without ever writing through one.

export const parts = {
  manifest: "sluice-backup.json",
  database: "database.sql",
  secret: "secret",
  workdirs: "workdirs",
};

const manifestSchema = z.object({
  format: z.literal(1),
  madeAt: z.iso.datetime(),
  /** The real path of the home, with which each chat's own working directory starts. */
  home: z.string(),
  migrations: z.array(z.string()),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** Packs the database and the secret from `folder`, and the home's working directories. `file` appears only when whole. */
export async function pack(file: string, folder: string, manifest: Manifest, signal: AbortSignal): Promise<void> {
  await writeFile(path.join(folder, parts.manifest), JSON.stringify(manifest, null, 2));
  const members = ["-C", folder, parts.manifest, parts.secret, parts.database];
  // The trailing dot makes tar follow the folder if it is a symbolic link, as to another disk.
  if (existsSync(path.join(manifest.home, parts.workdirs))) members.push("-C", manifest.home, `${parts.workdirs}/.`);
  // For GNU tar, exit code 1 means only that a file changed as it was read.
  const isGnu = spawnSync("tar", ["--version"], { encoding: "utf8" }).stdout?.includes("GNU");

  const temporary = `${file}.${process.pid}.partial`;
  const handle = await open(temporary, "wx", 0o600).catch((error) => {
    throw new SetupError(`Can't write ${file}: ${messageOf(error)}. Choose another place.`);
  });
  try {
    await runProgram("tar", ["-czf", temporary, ...members], { signal, goodCodes: isGnu ? [0, 1] : [0] });
    await handle.sync();
    await rename(temporary, file);
  } finally {
    await handle.close();
    await rm(temporary, { force: true });
  }
}

/** Unpacks into an empty folder, and throws unless that then holds a whole backup. */
export async function unpack(file: string, folder: string, signal: AbortSignal): Promise<Manifest> {
  const unusable = (why: string) => new SetupError(`${file} is damaged, or is not a Sluice backup: ${why}.`);
  // Not every tar looks at gzip's checksum.
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  await pipeline(createReadStream(file), createGunzip(), nowhere, { signal }).catch((error) => {
    signal.throwIfAborted();
    throw error.syscall ? new SetupError(`Can't read ${file}: ${error.message}.`) : unusable(error.message);
  });
  await runProgram("tar", ["-xzf", file, "--no-same-owner", "--no-same-permissions", "-C", folder], { signal });

  const missing = [parts.manifest, parts.database, parts.secret].find((part) => !existsSync(path.join(folder, part)));
  if (missing) throw unusable(`it has no ${missing}`);
  try {
    return manifestSchema.parse(JSON.parse(await readFile(path.join(folder, parts.manifest), "utf8")));
  } catch {
    throw unusable(`this version of Sluice can't read its ${parts.manifest}`);
  }
}
