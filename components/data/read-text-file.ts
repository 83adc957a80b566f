import { SluiceError } from "@/lib/core/errors";
import { formatBytes } from "@/lib/core/limits";
import { decodeExactly } from "@/lib/core/utf8";

/** Reads a file as UTF-8. `File.text()` would drop a byte order mark and silently misread another encoding. */
export async function readTextFile(file: File, maxBytes: number): Promise<string> {
  if (file.size > maxBytes) {
    throw new SluiceError(
      "too_large",
      `${file.name} is over the limit of ${formatBytes(maxBytes)}. Pick a smaller file.`,
    );
  }
  return decodeExactly(await file.arrayBuffer(), file.name);
}
