import type { App } from "@/lib/core/spec/app";
import type { AppCheck } from "@/lib/core/spec/checks/findings";
import { quoted } from "@/lib/core/spec/reader/nearest";
import type { AppliedPack } from "./apply-packs";

/**
 * The app's `security`, with the redaction that its packs turn on. An app can switch that off again, or make
 * exceptions to it, unless the pack is required. A pack in watch mode turns nothing on.
 */
export function withPacksRedaction(packs: AppliedPack[], { app, warn }: AppCheck): App["security"] {
  const own = app.security.redact_secrets;
  const redacting = packs.flatMap(({ name, required, mode, security: { redact_secrets } }) =>
    redact_secrets?.enabled && mode === "enforce" ? [{ name, required, ...redact_secrets }] : [],
  );
  const required = redacting.filter((pack) => pack.required);
  const [firstRequired] = required;
  if (redacting.length === 0 || (own?.enabled === false && !firstRequired)) return app.security;

  const all = own ? [own, ...redacting] : redacting;
  if (firstRequired && own && (!own.enabled || own.except.length > 0)) {
    const message = `The required pack ${quoted(firstRequired.name)} redacts secrets, so no app can leave any in.`;
    warn(
      ["security", "redact_secrets"],
      `${message} Remove ${own.enabled ? "`except`" : "this"}, which has no effect.`,
    );
  }
  const patterns = [...new Set(all.flatMap((settings) => settings.patterns))];
  const except = [...new Set((firstRequired ? required : all).flatMap((settings) => settings.except))];
  return { ...app.security, redact_secrets: { enabled: true, patterns, except } };
}
