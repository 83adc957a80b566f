import { limits } from "@/lib/core/limits";
import { settings } from "@/lib/host/settings";
import { sendMail } from "@/lib/modules/net/send-mail";
import type { Db } from "@/lib/store/db";
import type { StoredFile } from "@/lib/store/inbox/attachments";
import { contactOf, readProvider } from "@/lib/store/settings/contacts";
import { type ContactTarget, openProvider } from "./provider";

interface UserMail {
  subject: string;
  text: string;
  file?: StoredFile;
}

export async function isMailSetUp(db: Db): Promise<boolean> {
  return Boolean(settings().smtpUrl || (await readProvider(db, "mail")));
}

/** Sends a mail to the user, and returns the address that it went to. */
export async function mailUser(
  { subject, text, file }: UserMail,
  { db, userId, key, signal }: ContactTarget,
): Promise<string> {
  const server = await mailServer(db);
  const { email: to } = await contactOf(db, userId);
  const attachments = file && [{ filename: file.name, content: file.content }];
  await sendMail({ ...server, to, subject, text, attachments, key, signal, timeouts: limits.mailTimeouts });
  return to;
}

/** The mail server in Settings, else the environment's. */
export async function mailServer(db: Db): Promise<{ url: string; from: string }> {
  const { smtpUrl, smtpFrom } = settings();
  if (smtpUrl && !(await readProvider(db, "mail"))) return { url: smtpUrl, from: smtpFrom };
  const { url, user, secret, from } = await openProvider(db, "mail");
  const signIn = user && { username: encodeURIComponent(user), password: encodeURIComponent(secret) };
  return { url: Object.assign(new URL(url), signIn).href, from };
}
