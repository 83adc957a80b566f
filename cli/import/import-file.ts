import { homedir } from "node:os";
import path from "node:path";
import { repositoryOf } from "@/cli/client/observe";
import type { Target } from "@/cli/client/server";
import type { AgentProfile } from "@/lib/core/agents/adapter";
import { homeOf } from "@/lib/core/agents/event-fields";
import type { TranscriptEvent, TranscriptFormat, TranscriptReader } from "@/lib/core/agents/transcript";
import { messageOf, SluiceError } from "@/lib/core/errors";
import { jsonText, parseObject } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import type { Redactor } from "@/lib/core/secrets/redactor";
import { isLongerThan } from "@/lib/core/text";
import { linesOf, longestLineBytes } from "./files";
import { RecordQueue } from "./record-queue";
import type { Report } from "./report";
import { Upload } from "./upload";

/** What all the files of one import share. */
export interface ImportJob {
  agent: AgentProfile;
  format: TranscriptFormat;
  target: Target;
  redactor: Redactor;
  /** The ISO time before which the server's retention keeps nothing. */
  keptSince: string | null;
  restoreDeleted: boolean;
  /** The keys of the events that have been read, in any file. */
  seen: Set<string>;
  report: Report;
}

/** A transcript with no new event for this long is taken to be finished, so its calls will get no more results. */
const settledMs = 3_600_000;

/**
 * Sends the part of a transcript that the server lacks. The whole file is read, so that a fork's copies of its events
 * are recognised as repeats.
 */
export async function importFile(file: string, job: ImportJob): Promise<void> {
  const { agent, format, target, report, restoreDeleted } = job;
  const reader = format.newReader();
  const queue = new RecordQueue(agent, job.redactor);
  const home = homeOf({ transcript_path: path.resolve(file) }, path.dirname(format.folder)) ?? homedir();
  let upload: Upload | undefined;
  let project: string | undefined;
  let lastAt = "";
  let expired = 0;

  for await (const { line, events } of eventsIn(file, reader, report)) {
    if (!reader.source) continue;
    if (!upload) {
      upload = new Upload(target, { agent: agent.id, restoreDeleted, ...reader.source });
      await upload.send();
    }
    for (const event of events) {
      const { cwd } = event.facts;
      project ??= cwd && (repositoryOf(cwd, home) ?? cwd);
      lastAt = event.at;
      if (isRepeat(event, job.seen) || line <= upload.lines || upload.isRecordedLive || upload.isDeleted) continue;
      // An agent's `stop` hooks don't fire when a subagent finishes, and its parent's call has the reply.
      if (event.type === "reply" && reader.source.isSubagent) continue;
      if (event.at < (job.keptSince ?? "")) expired += Number(event.type === "call");
      else queue.add({ ...event, facts: { ...event.facts, project, home } }, line);
    }
    await upload.add(queue.takeFinished());
  }

  if (Date.now() - Date.parse(lastAt) > settledMs) queue.close();
  await upload?.add(queue.takeFinished());
  await upload?.finish();
  report.finishFile(file, upload && { ...upload, expired, isUnfinished: queue.length > 0 });
}

function isRepeat(event: TranscriptEvent, seen: Set<string>): boolean {
  return event.type !== "result" && seen.size === seen.add(event.key).size;
}

/**
 * Yields each line's events, and reports unreadable lines. `line` doesn't count blank lines, which an editor may
 * change.
 */
async function* eventsIn(file: string, reader: TranscriptReader, report: Report) {
  let [number, line] = [0, 0];
  try {
    for await (const raw of linesOf(file, (bytes) => report.advance(bytes))) {
      number += 1;
      // After a crash, a file may have NUL characters where the last lines were to go. `trim` also removes a BOM.
      const text = raw?.replace(/^\0+/, "").trim();
      if (text === "") continue;
      line += 1;
      try {
        const events = readLine(text, reader);
        if (events.length > 0) yield { line, events };
      } catch (error) {
        report.unreadableLine(file, number, messageOf(error));
      }
    }
  } catch (error) {
    report.unreadableFile(file, messageOf(error));
  }
}

function readLine(text: string | undefined, reader: TranscriptReader): TranscriptEvent[] {
  if (text === undefined) throw new SluiceError("too_large", `It is over ${formatBytes(longestLineBytes)}.`);
  const value = parseObject(text);
  if (!value) {
    const cause = text.includes("\0") ? "has a NUL character" : /^\{.*[^}]$/s.test(text) ? "is cut off" : undefined;
    throw new SluiceError("invalid", `It ${cause ?? "is not a JSON object"}.`);
  }
  const events = reader.read(value);
  const calls = events.filter(({ type }) => type === "call");
  if (isLongerThan(jsonText(calls), limits.resultBytes))
    throw new SluiceError("too_large", `A call's arguments are over ${formatBytes(limits.resultBytes)}.`);
  return events;
}
