import { existsSync } from "node:fs";
import { findConnection } from "@/cli/client/connection";
import { callApp } from "@/cli/client/server";
import { findAgent, requireAgent } from "@/lib/core/agents/agents";
import { transcriptFormats } from "@/lib/core/agents/transcript-formats";
import { isSluiceError } from "@/lib/core/errors";
import { Redactor } from "@/lib/core/secrets/redactor";
import { SetupError } from "@/lib/host/setup-error";
import type { ImportSettings } from "@/lib/services/imports/import-records";
import { findTranscripts } from "./files";
import { importFile } from "./import-file";
import { Report } from "./report";

interface ImportOptions {
  app: string;
  restoreDeleted?: boolean;
}

/** `sluice import`: records the sessions in an agent's transcripts as past sessions of an app. */
export async function importTranscripts(agentId: string, folder: string, options: ImportOptions) {
  const { app: appId, restoreDeleted = false } = options;
  const agent = requireAgent(agentId);
  const format = transcriptFormats[agent.id];
  if (!format) {
    const readable = Object.keys(transcriptFormats).map((id) => findAgent(id)?.name);
    throw new SetupError(
      `Sluice can't read ${agent.name}'s transcripts, only those of ${readable.join(" and ")}. ` +
        `To record its sessions from now on, run \`sluice connect ${agent.id} --app ${appId}\`.`,
    );
  }
  const noneFound = new SetupError(
    `Found no transcript of ${agent.name} in ${folder}. It keeps them in ~/${format.folder}.`,
  );
  const files = existsSync(folder) ? await findTranscripts(folder) : [];
  if (files.length === 0) throw noneFound;

  const target = findConnection(appId);
  const request = { method: "GET", route: "/imports", timeoutMs: 30_000 };
  const { patterns, keptSince, url, isMember } = await callApp<ImportSettings>(target, request);
  const report = new Report(files);
  const job = {
    agent,
    format,
    target,
    keptSince,
    restoreDeleted,
    report,
    redactor: new Redactor({ patterns }),
    seen: new Set<string>(),
  };
  for (const file of files) {
    await importFile(file.path, job).catch((error) => {
      report.clearBar();
      if (!isSluiceError(error)) throw error;
      throw new SetupError(`Stopped at ${file.path}: ${error.message}\nRun the same command again to import the rest.`);
    });
  }
  report.clearBar();
  if (report.files.other === files.length && report.unreadableFiles === 0) throw noneFound;
  console.log(report.summary().join("\n"));
  const page = `${url}/apps/${appId}/suggestions`;
  console.log(
    isMember
      ? `An admin can see what a pack would have caught, at ${page}`
      : `See what a pack would have caught: ${page}`,
  );
  if (report.unreadableFiles > 0) process.exitCode = 1;
}
