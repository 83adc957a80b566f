import { open } from "node:fs/promises";
import { z } from "zod";
import { parseJson } from "@/lib/core/json";
import { SetupError } from "@/lib/host/setup-error";
import type { ChainHead } from "@/lib/store/audit/check-heads";

const sentLine = z.object({
  streamId: z.string().regex(/^[^\0]+$/),
  seq: z.int32().min(1),
  head: z.hash("sha256").toLowerCase(),
});

/**
 * The heads in files of lines that were posted to `SLUICE_AUDIT_URL`. A line that has none, such as one that the
 * receiver wrote only half of, is passed to `onUnreadable` as FILE:LINE.
 */
export async function* readHeads(files: string[], onUnreadable: (place: string) => void): AsyncGenerator<ChainHead> {
  for (const name of files) {
    let number = 0;
    let hasHead = false;
    for await (const line of linesIn(name)) {
      number += 1;
      // `trim` also removes a byte order mark.
      const text = line.trim();
      const head = text && sentLine.safeParse(parseJson(text)).data;
      if (head) yield head;
      else if (text) onUnreadable(`${name}:${number}`);
      hasHead ||= Boolean(head);
    }
    if (!hasHead) {
      throw new SetupError(
        `${name} has no chain heads. Give it the lines that were posted to SLUICE_AUDIT_URL, as uncompressed JSON Lines in UTF-8. An export has no heads.`,
      );
    }
  }
}

async function* linesIn(name: string): AsyncGenerator<string> {
  try {
    yield* (await open(name)).readLines();
  } catch (error) {
    throw new SetupError(`Could not read ${name}: ${(error as Error).message}`);
  }
}
