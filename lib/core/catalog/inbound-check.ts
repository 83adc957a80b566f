import type { ProviderConfig } from "@/lib/core/spec/channel";

/** How a request to a channel's provider, or to a pipeline's webhook, is authenticated. */
export interface InboundCheck<Name extends string = string, Setting = keyof ProviderConfig> {
  /** The API reports it as `inboundCheck`. */
  name: Name;
  /** The setting that holds the secret. Without one, the request needs a Sluice token. */
  secretSetting?: Setting;
  /** The header that holds the signature, key or token. */
  header: string;
  /** Tells a person what to send. */
  instructions: string;
  /** That header's value in a shell command that posts `body`. Unset if only the sending service can compute it. */
  exampleProof?(body: string): string;
}

type WebhookSettings = Partial<Pick<ProviderConfig, "auth" | "signature_secret" | "api_key" | "signature_header">>;

/** The check that a webhook's settings choose. `tokenOwner` says whose token it takes if it has no secret. */
export function checkOfWebhook(
  { auth, signature_secret, api_key, signature_header: header = "X-Signature-256" }: WebhookSettings,
  tokenOwner = "the pipeline's owner",
): InboundCheck<NonNullable<WebhookSettings["auth"]>, "signature_secret" | "api_key"> {
  const name = auth ?? (signature_secret ? "signature" : api_key ? "api_key" : "none");
  if (name === "signature") {
    const instructions = `Put the body's HMAC-SHA256 in \`${header}\`, in hex, keyed with the secret (\`$SECRET\` in the example).`;
    const exampleProof = (body: string) =>
      `$(printf %s '${body}' | openssl dgst -sha256 -hmac "$SECRET" -r | cut -c1-64)`;
    return { name, secretSetting: "signature_secret", header, instructions, exampleProof };
  }
  if (name === "api_key") {
    const instructions = "Put the key (`$KEY` in the example) in `X-API-Key`.";
    return { name, secretSetting: "api_key", header: "X-API-Key", instructions, exampleProof: () => "$KEY" };
  }
  const instructions = `It has no secret, so send \`Authorization: Bearer $TOKEN\`, with a token of ${tokenOwner}.`;
  return { name, header: "Authorization", instructions, exampleProof: () => "Bearer $TOKEN" };
}

/** A shell command that posts `json`, which must have no single quote in it, so that it passes the check. */
export function exampleRequest(url: string, { header, exampleProof }: InboundCheck, json: string): string | undefined {
  return (
    exampleProof && `curl -H "${header}: ${exampleProof(json)}" -H "Content-Type: application/json" -d '${json}' ${url}`
  );
}
