import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { isReservedName } from "@/lib/core/template/late-bound";
import { settings } from "@/lib/host/settings";
import { toolchains } from "./toolchains";

export const sandboxHome = "/tmp";

export function cleanEnvironment(allowed: string[], isSandboxed: boolean): Record<string, string> {
  const { searchPath, variables } = toolchains();
  const passed = Object.entries(process.env).filter(([name]) => allowed.includes(name) && !isReservedName(name));
  return {
    PATH: searchPath.join(path.delimiter),
    LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
    TERM: "dumb",
    GIT_TERMINAL_PROMPT: "0",
    ...(isSandboxed ? { HOME: sandboxHome } : { HOME: homedir(), GIT_CONFIG_SYSTEM: gitDefaults() }),
    ...variables,
    ...Object.fromEntries(passed),
  };
}

/**
 * A file to use as git's system configuration. That has the lowest priority, so a repository's own identity overrides
 * it.
 */
export function gitDefaults(): string {
  const file = path.join(settings().home, "gitconfig");
  if (!existsSync(file)) {
    mkdirSync(settings().home, { recursive: true });
    writeFileSync(file, "[user]\n\tname = Sluice\n\temail = sluice@localhost\n[safe]\n\tdirectory = *\n");
  }
  return file;
}
