import { z } from "zod";
import { type ContactProviders, type ProviderKind, type SavedProvider, usualUrls } from "@/lib/core/contact";
import { SluiceError } from "@/lib/core/errors";
import { settings } from "@/lib/host/settings";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { type Db, db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { readProvider, removeProvider, writeProvider } from "@/lib/store/settings/contacts";
import { emailInput, phoneInput } from "./contact";
import { baseUrlInput, parseForm } from "./model-forms";

const text = (rule: string, pattern: RegExp) => z.string(rule).trim().regex(pattern, rule);
const urlOr = (usual: string) => baseUrlInput.transform((url) => url ?? usual);

const serverRule = "The server looks like smtp://mail.example.com:587, or smtps:// for port 465, with no password.";
const senderRule = "The sender is an address, as in sluice@example.com or Sluice <sluice@example.com>.";

const forms = {
  mail: z.object({
    url: text(serverRule, /^smtps?:\/\/[^\s@/?#]+\/?$/i)
      .transform((url) => URL.parse(url)?.href.replace(/\/$/, ""))
      .pipe(z.string(serverRule)),
    user: text("The user name is one line of up to 200 characters.", /^[^\p{C}]{0,200}$/u).default(""),
    from: text(senderRule, /^[^\p{C}]{0,300}$/u).refine(
      (from) => emailInput.safeParse(/^[^<>]*<(.*)>$/.exec(from)?.[1] ?? from).success,
      senderRule,
    ),
  }),
  twilio: z.object({
    url: urlOr(usualUrls.twilio),
    accountSid: text("An account SID is AC and 32 more letters and digits.", /^AC\w{32}$/),
    from: phoneInput,
  }),
  images: z.object({
    url: urlOr(usualUrls.images),
    model: text("Enter the model's name, with no spaces.", /^[!-~]{1,200}$/),
  }),
} satisfies { [Kind in ProviderKind]: z.ZodType<ContactProviders[Kind]> };

const secretForm = z.object({
  secret: text("A secret is one line of up to 4,096 characters.", /^[^\p{C}]{0,4096}$/u).default(""),
});

/** The saved mail, phone and image providers, without their secrets. */
export async function listContactProviders(actor: Actor) {
  requireAdmin(actor, "see the providers");
  const { smtpUrl, smtpFrom } = settings();
  return {
    mail: await summaryOf("mail"),
    twilio: await summaryOf("twilio"),
    images: await summaryOf("images"),
    environmentMail: smtpUrl ? { host: new URL(smtpUrl).host, from: smtpFrom } : null,
  };
}

export async function saveProvider(actor: Actor, { kind, form }: { kind: ProviderKind; form: unknown }): Promise<void> {
  requireAdmin(actor, "set up a provider");
  const fields = parseForm(forms[kind], form);
  const { secret: entered } = parseForm(secretForm, form);
  await db().$transaction(async (tx) => {
    const signsIn = !("user" in fields) || fields.user !== "";
    if (entered && !signsIn) throw new SluiceError("invalid", "Enter the user name that goes with the password.");
    const secret = signsIn ? entered || (await keptSecret(tx, kind, fields.url)) : "";
    // An images server of one's own may need no key.
    if (signsIn && !secret && (kind !== "images" || fields.url === usualUrls.images)) {
      throw new SluiceError("invalid", `Enter the ${secretNames[kind]}.`);
    }
    await writeProvider(tx, kind, fields, secret);
    await record(tx, actor, kind, "saved");
  });
}

export async function deleteProvider(actor: Actor, kind: ProviderKind): Promise<void> {
  requireAdmin(actor, "remove a provider");
  await db().$transaction(async (tx) => {
    await removeProvider(tx, kind);
    await record(tx, actor, kind, "removed");
  });
}

const secretNames = { mail: "password", twilio: "auth token", images: "API key" };

/** A blank field keeps the saved secret, but never for another address: that would be a way to read it. */
async function keptSecret(tx: Db, kind: ProviderKind, url: string): Promise<string> {
  const saved = await readProvider(tx, kind);
  if (!saved?.secret || saved.url === url) return saved?.secret ?? "";
  throw new SluiceError(
    "invalid",
    `The address has changed, so enter the ${secretNames[kind]} again, or remove this provider first.`,
  );
}

async function summaryOf<Kind extends ProviderKind>(kind: Kind): Promise<SavedProvider<Kind> | null> {
  const saved = await readProvider(db(), kind);
  if (!saved) return null;
  return { ...saved, secret: saved.secret === undefined ? "unreadable" : saved.secret ? "saved" : "none" };
}

function record(tx: Db, actor: Actor, kind: ProviderKind, deed: string) {
  return recordChange(tx, {
    userId: actor.id,
    subject: "setting",
    id: `provider.${kind}`,
    name: `${kind} provider`,
    deed,
  });
}
