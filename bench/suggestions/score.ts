import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parse, stringify } from "yaml";
import { allToolsOf } from "@/lib/core/catalog/mcp-tools";
import type { NewEvent, StoredEvent } from "@/lib/core/events/types";
import { readApp } from "@/lib/core/spec/read-app";
import { draftFindings } from "@/lib/core/suggestions/draft-findings";
import { Scan } from "@/lib/core/suggestions/scan";
import { unusedPacks } from "@/lib/core/suggestions/unused-packs";
import { projectRoot } from "@/lib/host/project-root";
import { runWithPauses } from "@/lib/host/run-with-pauses";
import { type History, historyOf } from "./history";

const folder = path.join(projectRoot, "packs");
const texts = readdirSync(folder).map((file) => ({
  name: `sluice/${path.parse(file).name}`,
  version: 1,
  yaml: readFileSync(path.join(folder, file), "utf8"),
}));

export function firstEventOf(appId: string, isOutside: boolean): NewEvent {
  return { type: "session.created", data: { appId, userId: "", ...(isOutside && { client: "claude-code" }) } };
}

/** The suggestions for a history, by the same code as the server's but with no database. */
export async function suggestionsFor({ yaml, sessions, isOutside }: Omit<History, "planted">) {
  const packs = { texts };
  const { app, diagnostics } = readApp(yaml, { packs });
  if (!app) throw new Error(diagnostics[0]?.message);
  const scan = new Scan({ app, tools: allToolsOf(app, {}) }, unusedPacks(app, packs));
  const rows = sessions.flatMap((events, index) =>
    [firstEventOf(app.app.app_id, isOutside), ...events].map((event, at) => ({
      ...{ streamId: `ses_${index}`, agentId: null, workdir: "/srv/work", size: 200 },
      event: { ...event, seq: at + 1, at: new Date(at * 1000).toISOString() } as StoredEvent,
    })),
  );
  await runWithPauses(scan.read(rows));
  return runWithPauses(draftFindings(await runWithPauses(scan.findings()), { text: yaml, packs }));
}

/** Compares what is suggested with what was planted. A suggestion with the wrong map or condition is a false one. */
export async function score(seeds: number[]) {
  const result = { planted: 0, suggested: 0, missed: [] as string[], wrong: [] as string[] };
  for (const seed of seeds) {
    const history = historyOf(seed);
    const unmatched = new Set(await suggestionsFor(history));
    result.planted += history.planted.length;
    result.suggested += unmatched.size;
    for (const { name, expected } of history.planted) {
      const found = [...unmatched].find(({ kind, yaml }) => {
        const added = addedHooks(history.yaml, yaml);
        return kind === expected?.kind && expected.adds.every((text) => added.includes(text));
      });
      if (found) unmatched.delete(found);
      else result.missed.push(`${seed}: ${name}`);
    }
    result.wrong.push(...[...unmatched].map(({ title, evidence }) => `${seed}: ${title}. ${evidence.summary}`));
  }
  return result;
}

/** The hooks and packs that a draft adds or changes, as text. */
function addedHooks(before: string, after: string): string {
  const partsOf = (yaml: string) => {
    const { hooks = [], packs = [] } = parse(yaml).runtime;
    return [...hooks, ...packs].map((part) => stringify(part, { lineWidth: 0 }));
  };
  const known = partsOf(before);
  return partsOf(after)
    .filter((part) => !known.includes(part))
    .join("");
}
