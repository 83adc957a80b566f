import { z } from "zod";
import { type Attachment, describeAttachment } from "@/lib/core/attachment";
import type { ContactTest } from "@/lib/core/contact";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { drawImage } from "@/lib/modules/contact/draw-image";
import { isMailSetUp, mailUser } from "@/lib/modules/contact/mail";
import { phoneUser, textUser } from "@/lib/modules/contact/phone";
import type { ContactTarget } from "@/lib/modules/contact/provider";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { db } from "@/lib/store/db";
import { attachOnce } from "@/lib/store/inbox/attachments";
import { recordChange, serverStream } from "@/lib/store/log/streams";
import { contactOf, readProvider } from "@/lib/store/settings/contacts";
import { optional, parseForm } from "./model-forms";

const phoneRule = "A phone number starts with + and its country code, as in +1 202 555 0143.";
const emailRule = "Enter one email address, such as you@example.com.";

export const phoneInput = z
  .string(phoneRule)
  .transform((text) => text.replace(/[\s().-]/g, ""))
  .pipe(z.e164(phoneRule));
export const emailInput = z.email({ pattern: z.regexes.html5Email, error: emailRule }).max(254, emailRule);

const contactInput = z.object({ email: optional(emailInput), phone: optional(phoneInput) });

/** The actor's details, and whether the server can reach each of them. */
export async function getContact(actor: Actor) {
  const [contact, canMail, twilio] = await Promise.all([
    contactOf(db(), actor.id),
    isMailSetUp(db()),
    readProvider(db(), "twilio"),
  ]);
  return { ...contact, canMail, canPhone: twilio !== undefined };
}

export async function saveContact(actor: Actor, form: unknown) {
  const { email, phone } = parseForm(contactInput, form);
  const userId = actor.id;
  const details = { email: email === actor.email ? null : email, phone };
  await db().$transaction(async (tx) => {
    await tx.contact.upsert({ where: { userId }, create: { userId, ...details }, update: details });
    await recordChange(tx, { userId, subject: "setting", id: "contact", name: "contact details", deed: "saved" });
  });
  return contactOf(db(), userId);
}

interface TestOutcome {
  message: string;
  image?: Attachment;
}

const greeting = "This is a test from Sluice. Your pipelines can reach you here.";

const tests: Record<ContactTest, (target: ContactTarget) => Promise<TestOutcome>> = {
  email: async (target) => ({
    message: `Sent a mail to ${await mailUser({ subject: "A test from Sluice", text: greeting }, target)}.`,
  }),
  sms: async (target) => ({ message: `Sent a text to ${(await textUser(greeting, target)).to}.` }),
  call: async (target) => ({ message: `Calling ${(await phoneUser(greeting, target)).to}.` }),
  async image(target) {
    const { db, userId, key } = target;
    const draw = () => drawImage({ prompt: "A sluice gate at dawn, in watercolour" }, target);
    const image = await attachOnce(db, { userId, streamId: serverStream, key }, draw);
    await db.attachment.deleteMany({ where: { userId, streamId: serverStream, id: { not: image.id } } });
    return { message: "The images API made this.", image: describeAttachment(image) };
  },
};

/** Tries one channel as a pipeline would, with what has been saved. */
export async function sendTest(actor: Actor, test: ContactTest): Promise<TestOutcome> {
  if (test === "image") requireAdmin(actor, "test the images API");
  const seconds = test === "image" ? 120 : 20;
  const signal = AbortSignal.timeout(seconds * 1000);
  return tests[test]({ db: db(), userId: actor.id, key: newId("test"), signal }).catch((error) => {
    if (!signal.aborted) throw error;
    throw new SluiceError("unavailable", `No answer came in ${seconds} s. Check the provider's address and port.`);
  });
}
