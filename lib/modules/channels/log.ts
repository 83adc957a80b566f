import { logger } from "@/lib/host/logger";
import type { Sender } from "./adapter";

export const writeToLog: Sender<"log"> = async ({ providerName, config: { level }, message, key }) => {
  logger[level === "warning" ? "warn" : level](
    { provider: providerName, subject: message.subject },
    "%s",
    message.text,
  );
  return key;
};
