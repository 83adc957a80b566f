import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { SettingsFile } from "@/cli/client/connection";
import { readTextFile } from "@/cli/client/files";
import type { AgentAdapter } from "@/lib/core/agents/adapter";
import { hookTimeout } from "@/lib/core/agents/hook-entries";
import { addHooks, removeHooks } from "@/lib/core/agents/settings-file";
import { messageOf } from "@/lib/core/errors";
import { parseObject } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import { shellWord } from "@/lib/core/template/shell-quoting";
import { SetupError } from "@/lib/host/setup-error";

interface Hooks {
  agent: AgentAdapter;
  appId: string;
}

/**
 * The command that an agent's hooks run. Its paths are absolute, since an agent that was started from the desktop may
 * have neither Node nor Sluice on its PATH.
 */
export function hookCommand({ agent, appId }: Hooks, launcher: string): string {
  return `${shellWord(process.execPath)} ${shellWord(launcher)} hook ${appId} --agent ${agent.id} --local`;
}

/** The file as it would be with the hooks in it. `earlier` is what the last `connect` made of it. */
export function planSettings(
  file: string,
  { agent, appId, command, allowsLocalActions }: Hooks & { command: string; allowsLocalActions: boolean },
  earlier?: SettingsFile,
): SettingsFile {
  const text = readTextFile(file);
  return withFileInErrors(file, () => {
    const others = text === undefined ? undefined : removeHooks(agent, text, appId);
    if ("plugin" in agent.settings && others?.trim()) {
      throw new Error(`It is not this app's plugin. Run \`sluice disconnect ${agent.id}\`, or move it away.`);
    }
    const before = earlier && earlier.after === text ? earlier.before : others;
    const seconds = allowsLocalActions ? limits.localActionSeconds + hookTimeout : undefined;
    return { path: file, command, before, after: addHooks(agent, before ?? "", { appId, command, seconds }) };
  });
}

/** Writes the file in place, so that a symbolic link stays one and the file keeps its permissions. */
export function writeSettings({ path: file, after }: SettingsFile): void {
  withFileInErrors(file, () => {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, after);
  });
}

/** Puts the file back as it was or, if it has been edited since, takes only the app's hooks out of it. */
export function restoreSettings({ path: file, before, after }: SettingsFile, { agent, appId }: Hooks): void {
  const text = readTextFile(file);
  if (text === undefined) return;
  withFileInErrors(file, () => {
    const restored = text === after ? before : removeHooks(agent, text, appId);
    const required = "plugin" in agent.settings ? {} : (agent.settings.required ?? {});
    const keys = Object.keys(parseObject(restored || "{}") ?? { unreadable: true });
    if (!before && keys.every((key) => key in required)) rmSync(file);
    else writeFileSync(file, restored ?? "");
  });
}

export function hasHooks(file: string, { agent, appId }: Hooks): boolean {
  const text = readTextFile(file) ?? "";
  return withFileInErrors(file, () => removeHooks(agent, text, appId) !== text);
}

function withFileInErrors<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new SetupError(`${file}: ${messageOf(error)}`);
  }
}
