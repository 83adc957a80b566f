import { readFile, stat } from "node:fs/promises";
import path from "node:path";
import { type Diagnostic, isSluiceError, messageOf } from "@/lib/core/errors";
import { formatBytes, limits } from "@/lib/core/limits";
import type { App } from "@/lib/core/spec/app";
import { type PackLibrary, type PackText, withDrafts } from "@/lib/core/spec/pack/pack-library";
import { packsListedIn } from "@/lib/core/spec/pack/pack-references";
import { parsePackReference } from "@/lib/core/spec/pack/pack-use";
import { isPackText, type Pack, packNameIn, readPack } from "@/lib/core/spec/pack/read-pack";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import { isPipelineText, readPipeline } from "@/lib/core/spec/pipeline/read-pipeline";
import { type ReadOptions, readApp } from "@/lib/core/spec/read-app";
import { decodeExactly } from "@/lib/core/utf8";
import { readBuiltInPacks } from "@/lib/host/built-in-packs";

/** A file that was read from disk. If it has an error, it has no `app`, `pack` or `pipeline`. */
export interface SourceFile {
  file: string;
  text: string;
  diagnostics: Diagnostic[];
  app?: App | null;
  pack?: Pack | null;
  pipeline?: Pipeline | null;
}

interface SourceOptions extends Pick<ReadOptions, "isSet"> {
  /** Returns the packs to check apps against: those that they list, and the pack files on the command line. */
  libraryFor?(listed: string[], packFiles: PackText[]): Promise<PackLibrary>;
}

/** Reads apps, packs and pipelines from disk. A file that can't be read gets a diagnostic like any other problem. */
export async function readSourceFiles(
  files: string[],
  { isSet, libraryFor = offlineLibrary }: SourceOptions = {},
): Promise<SourceFile[]> {
  const sources: SourceFile[] = [];
  const packFiles: PackText[] = [];
  const apps: SourceFile[] = [];
  const listed = new Set<string>();
  for (const file of files) {
    const source = await readText(file);
    const { text } = source;
    sources.push(source);
    if (source.diagnostics.length > 0) continue;
    if (isPackText(text)) Object.assign(source, readPackFile(source, packFiles));
    else if (isPipelineText(text)) Object.assign(source, readPipeline(text));
    else {
      apps.push(source);
      for (const use of packsListedIn(text)) listed.add(use);
    }
  }

  const packs = apps.length > 0 ? await libraryFor([...listed], packFiles) : undefined;
  for (const source of apps) Object.assign(source, readApp(source.text, { isSet, packs }));
  return sources;
}

async function readText(file: string): Promise<SourceFile> {
  try {
    const stats = await stat(file);
    if (stats.isDirectory())
      return fileWithError(file, `This is a folder. Name the files in it, such as ${path.join(file, "*.yaml")}.`);
    if (stats.size > limits.fileBytes) {
      return fileWithError(file, `The file is larger than the limit of ${formatBytes(limits.fileBytes)}. Shorten it.`);
    }
    return { file, text: decodeExactly(await readFile(file), "The file"), diagnostics: [] };
  } catch (error) {
    const message = isSluiceError(error) ? error.message : `Can't read the file (${messageOf(error)}). Check its path.`;
    return fileWithError(file, message);
  }
}

/**
 * Reads a pack file and adds it to `packFiles`, even with errors, so that an app is not told that its pack is missing.
 */
function readPackFile({ file, text }: SourceFile, packFiles: PackText[]): Partial<SourceFile> {
  const name = packNameIn(text);
  const duplicate = packFiles.find((each) => each.name === name);
  if (duplicate)
    return fileWithError(file, `${duplicate.file} is the pack "${name}" too. Rename one, or leave it out.`);
  if (name !== undefined) packFiles.push({ name, yaml: text, file });
  const { pack, diagnostics } = readPack(text);
  return { pack, diagnostics };
}

/** With no server, the only other packs are the built-in ones. */
async function offlineLibrary(listed: string[], packFiles: PackText[]): Promise<PackLibrary> {
  const builtIn = await readBuiltInPacks();
  const wanted = listed.map((use) => parsePackReference(use).name);
  const texts = builtIn.filter(({ name }) => wanted.includes(name));
  return withDrafts({ texts, names: builtIn.map(({ name }) => name), isOffline: true }, packFiles);
}

function fileWithError(file: string, message: string): SourceFile {
  return { file, text: "", diagnostics: [{ severity: "error", message, path: "", line: 1, column: 1 }] };
}

export function printDiagnostic(file: string, { line, column, severity, message }: Diagnostic): void {
  console.log(`${file}:${line}:${column}: ${severity}: ${message}`);
}

/** Removes a BOM and turns CRLF into LF, so that a file from a Windows checkout compares as equal. */
export function withPlainLineEnds(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}
