import { createHash } from "node:crypto";
import { createTransport } from "nodemailer";
import SMTPTransport from "nodemailer/lib/smtp-transport";
import { messageOf, SluiceError } from "@/lib/core/errors";

export interface Mail {
  /** `smtp://user:password@host:port`, or `smtps://` for TLS from the start. */
  url: string;
  from: string;
  to: string | string[];
  subject: string;
  text: string;
  attachments?: { filename: string; content: string | Buffer; contentType?: string }[];
  /** Decides the Message-ID, so that a mail that is sent twice can be recognized as a duplicate. */
  key: string;
  signal: AbortSignal;
  /** How long the server may stay silent, and may take in all. Without them, `signal` must set the limit. */
  timeouts?: { silenceSeconds: number; totalSeconds: number };
}

/** Fails as `unavailable` where trying again may help, and otherwise as `failed`, `invalid` or `not_set_up`. */
export async function sendMail({ url, key, subject, timeouts, ...mail }: Mail) {
  const server = URL.parse(url);
  if (!server?.hostname || !/^smtps?:$/.test(server.protocol)) {
    throw new SluiceError("not_set_up", "The mail server's address must look like smtp://user:password@host:587.");
  }
  const addresses = [mail.from, mail.to].flat();
  if (addresses.some((address) => /[\r\n]/.test(address))) {
    throw new SluiceError("invalid", "A mail address can't hold a line break.");
  }

  const silenceMs = timeouts && timeouts.silenceSeconds * 1000;
  const deadline = timeouts && AbortSignal.timeout(timeouts.totalSeconds * 1000);
  // Built by hand, because `createTransport(url)` lets the URL's query choose a program to run instead.
  const transport = createTransport(new SMTPTransport({ url, connectionTimeout: silenceMs, socketTimeout: silenceMs }));
  try {
    const { messageId, accepted, rejected } = await transport.sendMail({
      ...mail,
      signal: deadline ? AbortSignal.any([mail.signal, deadline]) : mail.signal,
      subject: subject.replace(/\s*[\r\n]\s*/g, " "),
      messageId: `<${createHash("sha256").update(key).digest("hex").slice(0, 32)}@sluice>`,
      disableFileAccess: true,
      disableUrlAccess: true,
    });
    return { messageId, accepted, rejected };
  } catch (error) {
    mail.signal.throwIfAborted();
    if (deadline?.aborted || (error as { code?: string }).code === "ETIMEDOUT") {
      const advice = "Check that it is running, and that its address and port are right.";
      throw new SluiceError("unavailable", `The mail server at ${server.host} did not answer in time. ${advice}`);
    }
    throw new SluiceError(
      isTemporary(error) ? "unavailable" : "failed",
      `The mail server at ${server.host} did not take the mail: ${messageOf(error)}`,
    );
  }
}

/** In SMTP, the 4xx replies are the temporary failures. */
function isTemporary(error: unknown): boolean {
  const { responseCode, code = "" } = error as { responseCode?: number; code?: string };
  return responseCode ? responseCode < 500 : ["ECONNECTION", "ESOCKET", "EDNS"].includes(code);
}
