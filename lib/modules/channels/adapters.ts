import { type AdapterName, isAdapterName } from "@/lib/core/catalog/channel-adapters";
import type { ProviderConfig } from "@/lib/core/spec/channel";
import type { Attempt } from "./adapter";
import { sendEmail } from "./email";
import type { Receiver } from "./inbound";
import { writeToLog } from "./log";
import { sendToSlack } from "./slack";
import { slackReceiver } from "./slack-events";
import { sendWebhook } from "./webhook";
import { webhookReceiver } from "./webhook-events";

interface Adapter {
  send?: (attempt: Attempt<ProviderConfig>) => Promise<string>;
  receiver?: Receiver;
}

const adapters: Record<AdapterName, Adapter> = {
  webhook: { send: sendWebhook, receiver: webhookReceiver },
  slack: { send: sendToSlack, receiver: slackReceiver },
  email: { send: sendEmail },
  log: { send: writeToLog },
  cron: {},
};

export function adapterOf({ adapter }: { adapter: string }): Adapter {
  return isAdapterName(adapter) ? adapters[adapter] : {};
}
