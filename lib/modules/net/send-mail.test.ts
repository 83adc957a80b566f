import { expect, onTestFinished, test } from "vitest";
import { silentPort } from "@/test/silent-server";
import { startSmtpServer } from "@/test/smtp-server";
import { sendMail } from "./send-mail";

const mail = { from: "a@mail.test", to: "b@mail.test", subject: "Hi", text: "Hi", key: "one" };
const send = (url, timeouts) => sendMail({ ...mail, url, timeouts, signal: new AbortController().signal });
const timedOut = { code: "unavailable", message: expect.stringContaining("did not answer in time") };

test.each([
  ["silence", { silenceSeconds: 0.3, totalSeconds: 600 }],
  ["the whole mail", { silenceSeconds: 600, totalSeconds: 0.3 }],
])("the limit on %s makes a server that hangs a temporary failure", async (_, timeouts) => {
  const smtp = await startSmtpServer();
  onTestFinished(smtp.close);
  smtp.faults.push("hang");

  await expect(send(smtp.url, timeouts)).rejects.toMatchObject(timedOut);
  await expect(send(`smtp://127.0.0.1:${await silentPort()}`, timeouts)).rejects.toMatchObject(timedOut);
});
