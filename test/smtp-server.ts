import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime, { type Email } from "postal-mime";
import { SMTPServer } from "smtp-server";

type ReceivedMail = Email & { recipients: string[]; user?: string };

/** A real SMTP server on loopback. It takes any user whose password is `secret`, and mail with no sign-in too. */
export async function startSmtpServer() {
  const mails: ReceivedMail[] = [];
  /** Every mail that was sent to it, taken or not. */
  const attempts: ReceivedMail[] = [];
  /** What to do with the next mails instead of taking them: an SMTP reply code, or no reply. */
  const faults: (number | "hang")[] = [];

  const smtp = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      password === "secret" ? done(null, { user: username }) : done(new Error("Wrong password")),
    async onData(stream, { envelope, user }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      const mail = { ...(await PostalMime.parse(await buffer(stream))), recipients, user: user as string | undefined };
      attempts.push(mail);
      const fault = faults.shift();
      if (fault === "hang") return;
      if (fault) return done(Object.assign(new Error("Not taken"), { responseCode: fault }));
      mails.push(mail);
      done();
    },
  });
  // A client that gives up resets its connection.
  smtp.on("error", () => {});
  await once(smtp.listen(0, "127.0.0.1"), "listening");

  const { port } = smtp.server.address() as AddressInfo;
  const close = () => new Promise<void>((resolve) => smtp.close(resolve));
  return { url: `smtp://127.0.0.1:${port}`, port, mails, attempts, faults, close };
}
