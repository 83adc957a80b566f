import type { ContactProviders, ProviderKind } from "@/lib/core/contact";
import { SluiceError } from "@/lib/core/errors";
import { excerpt } from "@/lib/core/text";
import { failureCodeOf } from "@/lib/modules/net/http-request";
import type { Db } from "@/lib/store/db";
import { readProvider } from "@/lib/store/settings/contacts";

/** The user to contact. No tool takes an address, so none can contact anyone else. */
export interface ContactTarget {
  db: Db;
  userId: string;
  /** The idempotency key, which is the same for every attempt at one message. */
  key: string;
  signal: AbortSignal;
}

const names = { mail: "the mail server", twilio: "Twilio", images: "the images API" };

const howToSetUp = {
  mail: "Mail is not set up. An admin can add a mail server under Settings > Providers, or set SMTP_URL.",
  twilio: "Texts and calls are not set up. An admin can add a Twilio account under Settings > Providers.",
  images: "Image generation is not set up. An admin can add an images API under Settings > Providers.",
};

export async function openProvider<Kind extends ProviderKind>(
  db: Db,
  kind: Kind,
): Promise<ContactProviders[Kind] & { secret: string }> {
  const provider = await readProvider(db, kind);
  if (!provider) throw new SluiceError("not_set_up", howToSetUp[kind]);
  if (provider.secret !== undefined) return { ...provider, secret: provider.secret };
  throw new SluiceError(
    "not_set_up",
    `The secret for ${names[kind]} can't be decrypted, most likely because SLUICE_SECRET has changed. ` +
      "An admin can enter it again under Settings > Providers.",
  );
}

/** What an HTTP provider's client threw, as `unavailable` where trying again may help. */
export function providerFailure(kind: ProviderKind, { url, secret }: { url: string; secret: string }, thrown: unknown) {
  const { status, message = "" } = thrown as { status?: number; message?: string };
  // A provider's error may quote the key that it rejected.
  const said = excerpt(secret ? message.replaceAll(secret, "[secret]") : message, 500).trim();
  if (!status)
    return new SluiceError("unavailable", `No answer came from ${names[kind]} at ${new URL(url).host}: ${said}`);
  const advice = [401, 403, 404].includes(status) ? " Check it under Settings > Providers." : "";
  return new SluiceError(failureCodeOf(status), `Got ${status} from ${names[kind]}: "${said}"${advice}`);
}
