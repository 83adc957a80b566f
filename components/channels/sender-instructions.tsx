import { CopyLine, Message } from "@/components/ui/code";
import type { InboundCheck } from "@/lib/core/catalog/channel-adapters";

interface SenderInstructionsProps {
  url: string;
  check: InboundCheck;
  signatureHeader: string | null;
  owner: string;
}

const body = `'{"message": "Hello"}'`;

/** What a request to a provider must hold, with a command that sends one. */
export function SenderInstructions({ url, check, signatureHeader, owner }: SenderInstructionsProps) {
  const post = "POST JSON, a form or text, with";
  const curl = (header: string) => `curl -H "${header}" -H "Content-Type: application/json" -d ${body} ${url}`;
  const signature = `$(printf %s ${body} | openssl dgst -sha256 -hmac "$SECRET" -r | cut -c1-64)`;
  const { text, command }: { text: string; command?: string } = {
    api_key: { text: `${post} the provider's key in \`X-API-Key\`.`, command: curl("X-API-Key: $KEY") },
    signature: {
      text: `${post} the body's HMAC-SHA256, keyed with the signing secret, in hex in \`${signatureHeader}\`.`,
      command: curl(`${signatureHeader}: ${signature}`),
    },
    none: {
      text: `${post} an admin's Sluice token in \`Authorization\`, since this provider has no secret of its own.`,
      command: curl("Authorization: Bearer $TOKEN"),
    },
    slack: {
      text: "Enter this address under Event Subscriptions in your Slack app. Slack signs each request in `X-Slack-Signature`.",
    },
  }[check];
  return (
    <>
      <p className="wrap-anywhere text-muted text-xs leading-5">
        <Message text={text} /> Its chats belong to {owner}.
      </p>
      {command && <CopyLine text={command} label="Copy the example request" />}
    </>
  );
}
