import { z } from "zod";
import { field } from "@/lib/core/spec/field";

const secret = z.string().min(1).optional();

/** How the sender of a webhook authenticates. The keys are those of a channel's `webhook` adapter. */
export const webhookSchema = z.strictObject({
  api_key: field("API key", "What `X-API-Key` must hold, as `{{secret.NAME}}`.", secret),
  signature_secret: field("Signing secret", "What the body is signed with, as `{{secret.NAME}}`.", secret, {
    aliases: ["signing_secret"],
  }),
  signature_header: field("Signature header", "Holds the HMAC; `X-Signature-256` unless set.", secret),
  auth: field(
    "Check",
    "Unless set, it depends on which secret is set. `none`, or no secret, needs a Sluice token of the pipeline's owner.",
    z.enum(["none", "signature", "api_key"]).optional(),
  ),
});

export type Webhook = z.output<typeof webhookSchema>;
