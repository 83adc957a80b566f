import type { Twilio } from "twilio";
import { SluiceError } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { untilAborted } from "@/lib/modules/until-aborted";
import { contactOf } from "@/lib/store/settings/contacts";
import { type ContactTarget, openProvider, providerFailure } from "./provider";

/** The most characters that Twilio accepts in a call's TwiML script. */
const scriptCharacters = 4000;

// The Twilio package is loaded on demand, since it is large and most servers never use it.
const loadTwilio = async () => (await import("twilio")).default;

export async function textUser(message: string, target: ContactTarget) {
  const whole = message.toWellFormed();
  const body = shorten(whole, limits.textCharacters, `… (cut at ${limits.textCharacters} characters)`);
  const to = await withTwilio(target, (client, numbers) => client.messages.create({ ...numbers, body }));
  return { to, cut: body !== whole };
}

export async function phoneUser(message: string, target: ContactTarget) {
  const { VoiceResponse } = (await loadTwilio()).twiml;
  // These characters are replaced because XML can't contain them.
  const whole = message.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]+/gu, " ");
  // Escaping lengthens the script by an amount that depends on the text.
  for (let maxLength = scriptCharacters; ; maxLength -= 100) {
    const spoken = shorten(whole, maxLength, "… The rest is too long for a call.");
    const script = new VoiceResponse();
    script.say(spoken);
    const twiml = script.toString();
    if (twiml.length > scriptCharacters) continue;
    const to = await withTwilio(target, (client, numbers) => client.calls.create({ ...numbers, twiml }));
    return { to, cut: spoken !== whole };
  }
}

function shorten(text: string, maxLength: number, ending: string): string {
  if (text.length <= maxLength) return text;
  return text.slice(0, maxLength - ending.length).replace(/\p{Surrogate}$/u, "") + ending;
}

/** Runs `send` with a Twilio client and the two phone numbers. Returns the user's number. */
async function withTwilio(
  { db, userId, signal }: ContactTarget,
  send: (client: Twilio, numbers: { from: string; to: string }) => Promise<unknown>,
): Promise<string> {
  const provider = await openProvider(db, "twilio");
  const { phone } = await contactOf(db, userId);
  if (!phone) throw new SluiceError("not_set_up", "You have no phone number yet. Add one under Settings > Contact.");

  // Left unset, these would be read from the environment, and could change the address.
  const options = { edge: "", region: "", logLevel: "", keepAlive: false };
  const client = (await loadTwilio())(provider.accountSid, provider.secret, options);
  client.api.baseUrl = provider.url;
  signal.throwIfAborted();
  try {
    await untilAborted(send(client, { from: provider.from, to: phone }), signal);
    return phone;
  } catch (error) {
    signal.throwIfAborted();
    throw providerFailure("twilio", provider, error);
  }
}
