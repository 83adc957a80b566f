import { createReadStream, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { Decompress } from "fzstd";
import { messageOf, SluiceError } from "@/lib/core/errors";
import { SetupError } from "@/lib/host/setup-error";

export interface TranscriptFile {
  path: string;
  bytes: number;
}

export const longestLineBytes = 32 * 1024 * 1024;

const isTranscript = (name: string) => /\.jsonl(\.zst)?$/i.test(name);
const isCompressed = (name: string) => /\.zst$/i.test(name);

/** The transcripts at any depth of a folder, or the one that is named. A session comes before its forks and subagents. */
export async function findTranscripts(folder: string): Promise<TranscriptFile[]> {
  const found = [];
  for (const file of pathsIn(folder)) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) continue;
    // A file that can't be read is reported later, when it is imported.
    const began = await firstTimeIn(file).catch(() => "");
    found.push({ path: file, bytes: stats.size, began, made: stats.birthtimeMs });
  }
  return found.sort((a, b) => a.began.localeCompare(b.began) || a.made - b.made);
}

function pathsIn(folder: string): string[] {
  try {
    if (statSync(folder).isFile()) return [folder];
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const inside = path.join(folder, entry.name);
      return entry.isDirectory() ? pathsIn(inside) : isTranscript(entry.name) ? [inside] : [];
    });
  } catch (error) {
    throw error instanceof SetupError ? error : new SetupError(`Can't read ${folder}: ${messageOf(error)}`);
  }
}

async function firstTimeIn(file: string): Promise<string> {
  for await (const chunk of contentOf(file, () => {})) return /"timestamp": ?"([^"]*)"/.exec(`${chunk}`)?.[1] ?? "";
  return "";
}

/** Each line, or nothing in the place of one that is too long to keep. `onRead` is told how many bytes of the file were read. */
export async function* linesOf(file: string, onRead: (bytes: number) => void): AsyncGenerator<string | undefined> {
  let pieces: Buffer[] = [];
  let length = 0;
  const keep = (piece: Buffer) => {
    length += piece.length;
    if (length > longestLineBytes) pieces = [];
    else pieces.push(piece);
  };
  const take = () => {
    const line = length > longestLineBytes ? undefined : Buffer.concat(pieces).toString();
    [pieces, length] = [[], 0];
    return line;
  };

  let isFirst = true;
  for await (const chunk of contentOf(file, onRead)) {
    if (isFirst && ["fffe", "feff"].includes(chunk.toString("hex", 0, 2)))
      throw new SluiceError("invalid", "It is in UTF-16. Save it as UTF-8.");
    isFirst = false;
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      keep(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    keep(chunk.subarray(start));
  }
  if (length > 0) yield take();
}

async function* contentOf(file: string, onRead: (bytes: number) => void): AsyncGenerator<Buffer> {
  const decoded: Buffer[] = [];
  const decoder = isCompressed(file) && new Decompress((data) => decoded.push(Buffer.from(data)));
  try {
    // A compressed file is read in small pieces, since each may expand a thousandfold.
    for await (const chunk of createReadStream(file, { highWaterMark: decoder ? 4096 : 65_536 })) {
      onRead(chunk.length);
      if (decoder) decoder.push(chunk);
      yield* decoder ? decoded.splice(0) : [chunk];
    }
    if (decoder) decoder.push(new Uint8Array(), true);
    yield* decoded;
  } catch (error) {
    throw new SluiceError("invalid", `It can't be read: ${messageOf(error)}.`);
  }
}
