import { SluiceError } from "@/lib/core/errors";
import { missingSettingError, type Sender } from "@/lib/modules/channels/sender";
import { sendMail } from "@/lib/modules/net/send-mail";
import { titleFor } from "@/lib/store/chats/sessions";

export const send: Sender<"email"> = async ({ config, message, key, signal }) => {
  if (!config.smtp) throw missingSettingError("smtp");
  const to = message.recipient || config.recipient;
  if (!to) throw new SluiceError("invalid", "Name an address as the recipient, here or in the provider's config.");

  const { host, port, user, password = "" } = config.smtp;
  const signIn = user ? `${encodeURIComponent(user)}:${encodeURIComponent(password)}@` : "";
  const url = `${Number(port) === 465 ? "smtps" : "smtp"}://${signIn}${host}:${port}`;
  const { text, subject = titleFor(text) } = message;
  const { messageId, rejected } = await sendMail({ url, from: config.from_address, to, subject, text, key, signal });
  if (rejected.length > 0) throw new SluiceError("failed", `It reached all but ${rejected.join(", ")}.`);
  return messageId;
};
