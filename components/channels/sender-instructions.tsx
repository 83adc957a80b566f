import { CopyLine, Message } from "@/components/ui/code";
import type { InboundCheck } from "@/lib/core/catalog/channel-adapters";

interface SenderInstructionsProps {
  url: string;
  check: InboundCheck;
  signatureHeader: string | null;
  owner: string;
}

/** A shell command that posts `json`, which must have no single quote in it, so that it passes the check. */
export function exampleRequest(url: string, check: InboundCheck, signatureHeader: string | null, json: string) {
  const signature = `$(printf %s '${json}' | openssl dgst -sha256 -hmac "$SECRET" -r | cut -c1-64)`;
  const header = {
    api_key: "X-API-Key: $KEY",
    signature: `${signatureHeader}: ${signature}`,
    none: "Authorization: Bearer $TOKEN",
    slack: undefined,
  }[check];
  return header && `curl -H "${header}" -H "Content-Type: application/json" -d '${json}' ${url}`;
}

/** What a request to a provider must hold, with a command that sends one. */
export function SenderInstructions({ url, check, signatureHeader, owner }: SenderInstructionsProps) {
  const post = "POST JSON, a form or text, with";
  const text = {
    api_key: `${post} the provider's key in \`X-API-Key\`.`,
    signature: `${post} the body's HMAC-SHA256, keyed with the signing secret, in hex in \`${signatureHeader}\`.`,
    none: `${post} an admin's Sluice token in \`Authorization\`, since this provider has no secret of its own.`,
    slack:
      "Enter this address under Event Subscriptions in your Slack app. Slack signs each request in `X-Slack-Signature`.",
  }[check];
  const command = exampleRequest(url, check, signatureHeader, '{"message": "Hello"}');
  return (
    <>
      <p className="wrap-anywhere text-muted text-xs leading-5">
        <Message text={text} /> Its chats belong to {owner}.
      </p>
      {command && <CopyLine text={command} label="Copy the example request" />}
    </>
  );
}
