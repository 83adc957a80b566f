import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { projectRoot } from "@/lib/host/project-root";
import type { Trial } from "./trial";

/** Saves the events that an agent has sent as its fixture, with made-up paths in place of this machine's. */
export function saveEvents({ agent, version, home, events }: Trial): void {
  const sent = readdirSync(events)
    .sort()
    .map((name) => JSON.parse(readFileSync(path.join(events, name), "utf8")));
  const text = [{ version }, ...sent].map((line) => `${JSON.stringify(line)}\n`).join("");
  writeFileSync(new URL(`events/${agent.id}.jsonl`, import.meta.url), withMadeUpPaths(text, home));
}

export function withMadeUpPaths(text: string, home: string): string {
  // Agents also spell a folder without its first slash, and with dashes in the name of a transcript's folder.
  return text
    .replaceAll(home.slice(1), "home/dev")
    .replaceAll(home.replace(/\W/g, "-"), "-home-dev")
    .replaceAll(path.resolve(projectRoot), "/home/dev/sluice")
    .replaceAll(process.execPath, "node");
}
