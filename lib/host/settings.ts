import { isIPv6 } from "node:net";
import path from "node:path";
import { clusterUrl } from "./cluster-files";
import { type Environment, readEnvironment } from "./environment";
import { secretIn } from "./secret-file";
import { shared } from "./shared";

export interface OidcSettings {
  /** With no trailing slash. */
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** The email domains whose people may sign in, in lower case. */
  domains: string[];
}

export interface Settings {
  port: number;
  host: string;
  home: string;
  /** `DATABASE_URL`, else the address of the private cluster, which must be running. */
  readonly databaseUrl: string;
  secret: string;
  token: string | undefined;
  ownerEmail: string;
  /** Single sign-on is off unless this is set. */
  oidc: OidcSettings | undefined;
  smtpUrl: string | undefined;
  smtpFrom: string;
  /** Where failed hook actions and runs are reported: a webhook, or `mailto:` addresses. */
  alertUrl: string | undefined;
  /** Chats and runs are kept for good unless this is set. */
  retentionDays: number | undefined;
  /** Where audit entries are posted, and the bearer token that goes with them. */
  auditUrl: string | undefined;
  auditToken: string | undefined;
  /** The origin that links point at, with no trailing slash. */
  publicUrl: string;
}

const memo = shared<{ settings?: Settings }>("settings", () => ({}));

export function settings(): Settings {
  memo.settings ??= settingsFrom(readEnvironment());
  return memo.settings;
}

/** Makes the next `settings()` read the environment again. */
export function forgetSettings(): void {
  memo.settings = undefined;
}

export function secretFile(home: string): string {
  return path.join(home, "secret");
}

/** The address that people open: `SLUICE_URL`, or else one made from `HOST` and `PORT`. */
export function publicUrlOf({ SLUICE_URL, HOST, PORT }: Environment): string {
  if (SLUICE_URL) return SLUICE_URL;
  const host = HOST === "0.0.0.0" || HOST === "::" ? "localhost" : HOST;
  return new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${PORT}`).origin;
}

function oidcOf(environment: Environment): OidcSettings | undefined {
  const { SLUICE_OIDC_ISSUER: issuer, SLUICE_OIDC_DOMAINS: domains } = environment;
  const { SLUICE_OIDC_CLIENT_ID: clientId, SLUICE_OIDC_CLIENT_SECRET: clientSecret } = environment;
  return issuer && clientId && clientSecret && domains ? { issuer, clientId, clientSecret, domains } : undefined;
}

function settingsFrom(environment: Environment): Settings {
  const home = environment.SLUICE_HOME;
  return {
    port: environment.PORT,
    host: environment.HOST,
    home,
    get databaseUrl() {
      return environment.DATABASE_URL ?? clusterUrl(home);
    },
    secret: environment.SLUICE_SECRET ?? secretIn(secretFile(home)),
    token: environment.SLUICE_TOKEN,
    ownerEmail: environment.SLUICE_OWNER_EMAIL,
    oidc: oidcOf(environment),
    smtpUrl: environment.SMTP_URL,
    smtpFrom: environment.SMTP_FROM,
    alertUrl: environment.SLUICE_ALERT_URL,
    retentionDays: environment.SLUICE_RETENTION_DAYS,
    auditUrl: environment.SLUICE_AUDIT_URL,
    auditToken: environment.SLUICE_AUDIT_TOKEN,
    publicUrl: publicUrlOf(environment),
  };
}
