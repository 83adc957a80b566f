import type { ProviderConfig } from "@/lib/core/spec/channel";
import { checkOfWebhook, type InboundCheck } from "./inbound-check";

export interface AdapterDeclaration {
  sending?: {
    /** The settings that sending reads. The adapter is given these alone, with their secrets filled in. */
    settings: readonly (keyof ProviderConfig)[];
    /** The adapter can send if one of these settings is set, or if this list is empty. */
    needsOneOf: readonly (keyof ProviderConfig)[];
  };
  /** How incoming requests are authenticated. Undefined for a provider that accepts none. */
  inboundCheck?(config: ProviderConfig): InboundCheck | undefined;
  /** Its events come from its `schedule`. */
  isScheduled?: true;
}

const slackSignature: InboundCheck = {
  name: "slack",
  secretSetting: "signature_secret",
  header: "X-Slack-Signature",
  instructions:
    "Enter this address under Event Subscriptions in your Slack app. Slack signs each request in `X-Slack-Signature`.",
};

/** Every channel adapter. The code of one that sends or takes requests is in `lib/modules/channels/NAME/adapter.ts`. */
const declarations = {
  webhook: {
    sending: { settings: ["url", "method", "headers", "payload_template"], needsOneOf: ["url"] },
    inboundCheck(config: ProviderConfig): InboundCheck | undefined {
      const check = checkOfWebhook(config, "an admin");
      const onlySends = check.name === "none" && !config.auth && !config.inbound_path && config.url;
      return onlySends ? undefined : { ...check, instructions: `POST JSON, a form or text. ${check.instructions}` };
    },
  },
  slack: {
    sending: {
      settings: ["url", "bot_token", "api_url", "allowed_channel_ids", "recipient"],
      needsOneOf: ["bot_token", "url"],
    },
    inboundCheck: ({ signature_secret }: ProviderConfig) => (signature_secret ? slackSignature : undefined),
  },
  email: { sending: { settings: ["smtp", "from_address", "recipient"], needsOneOf: ["smtp"] } },
  log: { sending: { settings: ["level"], needsOneOf: [] } },
  cron: { isScheduled: true },
} as const satisfies Record<string, AdapterDeclaration>;

export type AdapterName = keyof typeof declarations;

export type SendingSettings<Name extends AdapterName> = (typeof declarations)[Name] extends {
  sending: { settings: readonly (infer Key extends keyof ProviderConfig)[] };
}
  ? Pick<ProviderConfig, Key>
  : never;

export const adapterNames: string[] = Object.keys(declarations);

/** Whether Sluice has this adapter. A file may name one that it doesn't have. */
export function isAdapterName(name: string): name is AdapterName {
  return adapterNames.includes(name);
}

export function declarationOf({ adapter }: { adapter: string }): AdapterDeclaration {
  return isAdapterName(adapter) ? declarations[adapter] : {};
}
