import { z } from "zod";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { parseJson } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import { readLimited } from "@/lib/host/read-limited";
import { openaiClient } from "@/lib/models/clients";
import type { NamedBytes } from "@/lib/store/inbox/attachments";
import { type ContactTarget, openProvider, providerFailure } from "./provider";

const timeoutMs = 300_000;
const answer = z.object({ data: z.array(z.object({ b64_json: z.string() })) });

/** How each format starts, read as Latin-1. */
const signatures = { png: /^\x89PNG\r\n/, jpg: /^\xff\xd8\xff/, gif: /^GIF8[79]a/, webp: /^RIFF.{4}WEBP/s };

export async function drawImage(
  request: { prompt: string; size?: string },
  { db, signal }: ContactTarget,
): Promise<NamedBytes> {
  const provider = await openProvider(db, "images");
  const { url: baseUrl, secret, model } = provider;
  // OpenAI's GPT image models always answer in base64, and reject the `response_format` parameter.
  const format = /gpt-image/.test(model) ? undefined : "b64_json";
  const deadline = AbortSignal.timeout(timeoutMs);
  const body = await openaiClient({ baseUrl, apiKey: secret || null })
    .images.generate({ ...request, model, response_format: format }, { signal: AbortSignal.any([signal, deadline]) })
    .asResponse()
    .then(async ({ body }) => parseJson(String(await readLimited(body, 2 * limits.attachmentBytes, tooLarge))))
    .catch((error) => {
      signal.throwIfAborted();
      if (deadline.aborted) throw new SluiceError("unavailable", "The images API made no image in five minutes.");
      throw isSluiceError(error) ? error : providerFailure("images", provider, error);
    });

  const content = Buffer.from(answer.safeParse(body).data?.data[0]?.b64_json ?? "", "base64");
  if (content.length > limits.attachmentBytes) throw tooLarge();
  const start = content.toString("latin1", 0, 12);
  const [extension] = Object.entries(signatures).find(([, signature]) => signature.test(start)) ?? [];
  if (!extension) throw noImage();
  return { name: `${nameFor(request.prompt)}.${extension}`, content };
}

function nameFor(prompt: string): string {
  const words = prompt.toLowerCase().match(/[\p{L}\p{N}]{1,16}/gu);
  return words?.slice(0, 5).join("-") ?? "image";
}

const tooLarge = () =>
  new SluiceError(
    "too_large",
    `The image is over the limit of ${formatBytes(limits.attachmentBytes)}. Ask for a smaller size.`,
  );

const noImage = () =>
  new SluiceError(
    "failed",
    "The images API sent no PNG, JPEG, GIF or WebP image as `b64_json`. Check it under Settings > Providers.",
  );
