// The client's bundle has this in place of `node:fs/promises`. It has nothing else to do while it waits for a file, and
// loading that module and starting its threads costs more than all its reads.
import { readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";

export const readFile = async (file: string, encoding: "utf8") => readFileSync(file, encoding);
export const readlink = async (file: string) => readlinkSync(file);
export const realpath = async (file: string) => realpathSync.native(file);
export const stat = async (file: string) => statSync(file);
