import { z } from "zod";
import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { formatBytes, limits } from "@/lib/core/limits";
import { sendMessage, waitForTurn } from "@/lib/services/chats/messages";

const body = z.object({ text: z.string(), wait: z.boolean().default(false) });

/** The limit applies to the message's text, and JSON escaping can turn one byte into six. */
const maxBytes = 7 * limits.messageBytes;
const tooLarge = `A message may be ${formatBytes(limits.messageBytes)} at most. Send it in parts.`;

export const POST = route({ params, body, maxBytes, tooLarge }, async ({ actor, params, body, request }) => {
  const idempotencyKey = request.headers.get("idempotency-key") ?? undefined;
  const sent = await sendMessage(actor, params.id, { text: body.text, idempotencyKey });
  return body.wait ? waitForTurn(params.id, sent, request.signal) : Response.json(sent, { status: 202 });
});
