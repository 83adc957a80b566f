import { createTwoFilesPatch, diffLines, FILE_HEADERS_ONLY } from "diff";
import { reportDiagnostics } from "@/cli/check";
import { printDiagnostic, readSourceFiles, type SourceFile, withPlainLineEnds } from "@/cli/source-file";
import { runTests } from "@/cli/test";
import { counted } from "@/lib/core/text";
import { SetupError } from "@/lib/host/setup-error";
import type { PushedFile, PushedVersion } from "@/lib/services/push/push";
import { type FileToPush, libraryAfterPush, planChanges, withItsApp } from "./plan";
import { saveTogether } from "./server";

interface PushOptions {
  dryRun?: boolean;
  strict?: boolean;
}

export async function push(files: string[], { dryRun, strict }: PushOptions): Promise<void> {
  const read = await readSourceFiles(files, { libraryFor: libraryAfterPush });
  const sources: SourceFile[] = [];
  for (const source of read) sources.push(await withItsApp(source, read));

  const tested = sources.filter(({ app, pack }) => (pack?.app ?? app)?.dev.tests.length);
  const passes = reportDiagnostics(sources, { strict }) && (tested.length === 0 || runTests(tested));
  if (!passes) throw new SetupError("Nothing was pushed.");

  const changes = await planChanges(sources);
  const changed = changes.filter(
    ({ text, stored }) => !stored || withPlainLineEnds(stored.text) !== withPlainLineEnds(text),
  );
  // Only the server can tell what a pack would do to the apps that are not in the push.
  const needsServer = dryRun ? changed.some(({ pack }) => pack) : changed.length > 0;
  const saved = needsServer ? await saveTogether(changed.map(toPushedFile), dryRun) : [];

  for (const change of changes) {
    const { file, subject, stored } = change;
    const version = saved.find(({ kind, name }) => kind === change.kind && name === change.name);
    if (!changed.includes(change)) console.log(`${file}: ${subject} is unchanged at version ${stored?.version}`);
    else if (dryRun) preview(change, version);
    else if (version) report(change, version);
  }
  const outcome = dryRun ? "Would push" : "Pushed";
  console.error(`${outcome} ${counted(changed.length, "file")}; ${changes.length - changed.length} unchanged.`);
}

/** Each file is saved over the version that was read, and never over another. */
function toPushedFile({ kind, name, text, file, stored }: FileToPush): PushedFile {
  return { kind, name, text, file, replaces: stored?.version ?? "none" };
}

function preview({ file, subject, text, stored }: FileToPush, saved?: PushedVersion): void {
  console.log(`${file}: would ${stored ? "update" : "create"} ${subject}${followersOf(saved)}`);
  if (!stored) return;
  const [before, after] = [withPlainLineEnds(stored.text), withPlainLineEnds(text)];
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  console.log(createTwoFilesPatch(`version ${stored.version}`, file, before, after, undefined, undefined, options));
}

function report({ file, subject, text, stored, diagnostics }: FileToPush, saved: PushedVersion): void {
  const action = stored ? `updated ${subject} to` : `created ${subject} at`;
  const lines = stored ? ` (${linesChanged(stored.text, text)})` : "";
  console.log(`${file}: ${action} version ${saved.version}${lines}${followersOf(saved)}`);

  // Only the server knows which secrets are set.
  const known = new Set(diagnostics.map(({ message }) => message));
  for (const each of saved.diagnostics) if (!known.has(each.message)) printDiagnostic(file, each);
}

function linesChanged(before: string, after: string): string {
  const parts = diffLines(withPlainLineEnds(before), withPlainLineEnds(after));
  const count = (side: "added" | "removed") => parts.reduce((sum, part) => sum + (part[side] ? part.count : 0), 0);
  return `+${count("added")} -${count("removed")} lines`;
}

function followersOf(saved?: PushedVersion): string {
  return saved?.apps?.length ? `, followed by ${counted(saved.apps.length, "app")}` : "";
}
