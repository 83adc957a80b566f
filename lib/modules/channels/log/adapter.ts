import { logger } from "@/lib/host/logger";
import type { Sender } from "@/lib/modules/channels/sender";

export const send: Sender<"log"> = async ({ providerName, config: { level }, message, key }) => {
  logger[level === "warning" ? "warn" : level](
    { provider: providerName, subject: message.subject },
    "%s",
    message.text,
  );
  return key;
};
