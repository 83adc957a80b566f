import { messageOf, SluiceError } from "@/lib/core/errors";
import { readJsonText } from "@/lib/core/json";
import { formatBytes } from "@/lib/core/limits";
import { decodeExactly } from "@/lib/core/utf8";
import { readLimited } from "@/lib/host/read-limited";

/** As much of a `Request` as it takes to authenticate it and read its body. */
export interface RequestParts extends Pick<Request, "method" | "headers"> {
  body: { values(options: { preventCancel: true }): AsyncIterable<Uint8Array> } | null;
}

/** Reads a request's body, and throws once it exceeds `maxBytes`, whether or not the sender declared a length. */
export async function readBytes(request: RequestParts, maxBytes: number, refusal?: string): Promise<Buffer> {
  const tooLarge = () =>
    new SluiceError(
      "too_large",
      refusal ?? `The request is over the limit of ${formatBytes(maxBytes)}. Send something smaller.`,
    );
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();

  // Cancelling would drop the connection before the sender has read our answer.
  return readLimited(request.body?.values({ preventCancel: true }) ?? null, maxBytes, tooLarge);
}

export async function readText(request: RequestParts, maxBytes: number, refusal?: string): Promise<string> {
  return decodeExactly(await readBytes(request, maxBytes, refusal), "The request");
}

/** No body at all reads as `{}`, so a route whose fields are all optional needs none. */
export async function readJson(request: RequestParts, maxBytes: number, refusal?: string): Promise<unknown> {
  const text = (await readText(request, maxBytes, refusal)).trim();
  try {
    return text ? readJsonText(text) : {};
  } catch (error) {
    throw new SluiceError("invalid", `The request is not valid JSON: ${messageOf(error)}`);
  }
}
