const unverified = "Your provider has not verified your email address. Verify it there, then try again.";
const expired = "That sign-in took too long, or was started in another tab or browser. Try again.";

/**
 * The keys are the values of `error` in the sign-in page's address. The first group is Sluice's own, and the rest are
 * better-auth's.
 */
const messages = {
  unverified,
  domain:
    "Your email address is not in a domain that may use this server. Use your work account, or ask an admin to invite you.",
  removed: "You were removed from this team. Ask an admin to invite you again.",
  other_account:
    "Your email address belongs to a different account at your provider than before. Ask an admin to remove you and invite you again.",
  unreachable:
    "Sluice can't reach your sign-in provider. Try again in a moment. If it goes on, an admin can find the cause in the server's log.",

  // Better-auth refuses an existing user's unverified address itself, before Sluice's own check runs.
  account_not_linked: unverified,
  email_not_found: "Your provider sent no email address. Ask an admin to allow the email scope for Sluice.",
  access_denied: "The sign-in was cancelled, or your provider does not let you use Sluice.",
  invalid_code:
    "Your provider did not confirm the sign-in. Try again. If it goes on, ask an admin to check Sluice's client ID and secret.",
  state_mismatch: expired,
  state_invalid: expired,
  state_not_found: expired,
};

export type SignInRefusal = keyof typeof messages;

/** Anyone can write the code into a link, so the page shows only these texts and never the code itself. */
export function explainRefusal(code: string): string {
  return Object.hasOwn(messages, code)
    ? messages[code as SignInRefusal]
    : "Single sign-on failed. Try again. If it goes on, an admin can find the cause in the server's log.";
}
