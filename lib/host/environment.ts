import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { parseEnv } from "node:util";
import { z } from "zod";
import { alertUrl } from "./alert-url";
import { isRoot } from "./programs";
import { SetupError } from "./setup-error";

const daysRule = "must be a number of days, 1 or more";
const portRule = "must be a whole number from 1 to 65535";
const domainsRule = "must list whole domains, such as example.com,eu.example.com";
const token = z
  .string()
  .regex(/^[!-~]+$/, "must be printable ASCII with no spaces")
  .optional();

const schema = z.object({
  PORT: z.coerce.number(portRule).int(portRule).min(1, portRule).max(65535, portRule).default(3000),
  HOST: z
    .union([z.ipv6(), z.hostname()], "must be an address or a host name, such as 127.0.0.1 or 0.0.0.0")
    .default("127.0.0.1"),
  SLUICE_URL: z
    .url({ protocol: /^https?$/, error: "must look like https://sluice.example.com", abort: true })
    .refine((url) => new URL(url).pathname === "/", "must have no path: Sluice is served from the root of its host")
    .transform((url) => new URL(url).origin)
    .optional(),
  SLUICE_HOME: z
    .string()
    .default(isRoot ? "/var/lib/sluice" : "~/.sluice")
    // No shell has expanded a value that comes from `.env`.
    .transform((home) => path.resolve(home.replace(/^~(?=\/|$)/, homedir))),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgres://user:password@host:5432/database")
    .optional(),
  SLUICE_SECRET: z.string().optional(),
  SLUICE_TOKEN: token,
  SLUICE_OWNER_EMAIL: z
    .email({ pattern: z.regexes.html5Email, error: "must be an email address" })
    .toLowerCase()
    .default("owner@localhost"),
  SLUICE_OIDC_ISSUER: z
    .url({ protocol: /^https?$/, error: "must look like https://login.example.com" })
    .transform((url) => url.replace(/\/*(\.well-known\/openid-configuration)?$/, ""))
    .optional(),
  SLUICE_OIDC_CLIENT_ID: z.string().optional(),
  SLUICE_OIDC_CLIENT_SECRET: z.string().optional(),
  SLUICE_OIDC_DOMAINS: z
    .string()
    .transform((list) => (list.toLowerCase().match(/[^\s,]+/g) ?? []).map((domain) => domain.replace(/^@/, "")))
    .pipe(z.array(z.hostname(domainsRule)).min(1, domainsRule))
    .optional(),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: "must look like smtp://user:password@host:587" }).optional(),
  SMTP_FROM: z.string().default("sluice@localhost"),
  SLUICE_ALERT_URL: alertUrl.optional(),
  // The value is capped at a thousand years, since a much larger one would give an invalid date.
  SLUICE_RETENTION_DAYS: z.coerce
    .number(daysRule)
    .min(1, daysRule)
    .transform((days) => Math.min(days, 365_000))
    .optional(),
  SLUICE_AUDIT_URL: z
    .url({ protocol: /^https?$/, error: "must look like https://logs.example.com/sluice", abort: true })
    .refine(
      (url) => !new URL(url).username && !new URL(url).password,
      "must have no user or password: use SLUICE_AUDIT_TOKEN",
    )
    .optional(),
  SLUICE_AUDIT_TOKEN: token,
  SLUICE_ALLOW_UNSANDBOXED: z.enum(["true", "false"], "must be true or false").optional(),
  SLUICE_LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info"),
});

export type Environment = z.output<typeof schema>;

export const settingNames = schema.keyof().options;
const oidcNames = settingNames.filter((name) => name.startsWith("SLUICE_OIDC_"));

/** Validates Sluice's variables. An empty one counts as unset. Messages never repeat a value, which may be secret. */
export function parseEnvironment(variables: Record<string, string | undefined>): Environment {
  const parsed = schema.safeParse(Object.fromEntries(settingNames.map((name) => [name, variables[name] || undefined])));
  const problems = new Set(parsed.error?.issues.map((issue) => `  ${String(issue.path[0])} ${issue.message}`));
  if (oidcNames.some((name) => variables[name])) {
    for (const name of oidcNames) if (!variables[name]) problems.add(`  ${name} must be set too, for single sign-on`);
  }
  if (parsed.success && problems.size === 0) return parsed.data;
  throw new SetupError(["Fix these settings, in the environment or in .env:", ...problems].join("\n"));
}

/**
 * Reads Sluice's settings, after adding `.env` to `process.env` for app files to read. A variable that is already set
 * is kept.
 */
export function readEnvironment(): Environment {
  if (existsSync(".env")) {
    const fromFile = parseEnv(new TextDecoder().decode(readFileSync(".env")));
    Object.assign(process.env, { ...fromFile, ...process.env });
  }
  return parseEnvironment(process.env);
}
