import { SluiceError } from "./errors";

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Decodes UTF-8, keeping a byte order mark, and throws on invalid bytes. `what` names the source in the error. */
export function decodeExactly(bytes: AllowSharedBufferSource, what: string): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new SluiceError("invalid", `${what} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}
