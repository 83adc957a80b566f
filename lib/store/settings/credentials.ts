import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import type { credentialScopes } from "@/lib/core/spec/brain";
import { type Db, db } from "@/lib/store/db";
import type { Credential as Row } from "@/lib/store/generated/client";
import { seal, unseal } from "./seal";

type CredentialScope = (typeof credentialScopes)[number];

/** All of a credential but its value. */
export interface CredentialSummary {
  id: string;
  name: string;
  scope: CredentialScope;
  appId: string | null;
  provider: string | null;
  baseUrl: string | null;
  updatedAt: Date;
}

export type Credential = CredentialSummary & { apiKey: string };

/** For whom a credential is wanted. */
export interface CredentialScopeIds {
  appId?: string;
  userId: string;
}

type Placed = Pick<Row, "name" | "appId" | "userId" | "provider" | "baseUrl">;

const mostSpecificFirst: CredentialScope[] = ["per_app_per_user", "per_user", "per_app_shared", "system_wide"];

function scopeOf({ appId, userId }: Placed): CredentialScope {
  if (userId) return appId ? "per_app_per_user" : "per_user";
  return appId ? "per_app_shared" : "system_wide";
}

/**
 * The label that a key is encrypted under. The key can't be decrypted if its owner, provider or base URL is changed.
 */
function labelOf({ name, appId, userId, provider, baseUrl }: Placed): string {
  return JSON.stringify([name, appId, userId, provider, baseUrl]);
}

function summaryOf(row: Row): CredentialSummary {
  const { id, name, appId, provider, baseUrl, updatedAt } = row;
  return { id, name, scope: scopeOf(row), appId: appId || null, provider, baseUrl, updatedAt };
}

function open(row: Row): Credential {
  const apiKey = unseal(row.sealedKey, labelOf(row));
  if (apiKey !== undefined) return { ...summaryOf(row), apiKey };
  throw new SluiceError(
    "not_set_up",
    `The credential "${row.name}" can't be decrypted, most likely because SLUICE_SECRET has changed. ` +
      "Enter it again under Settings.",
  );
}

/** Adds a credential, or replaces the one of that name. An empty `appId` or `userId` means every app or user. */
export async function putCredential(
  { apiKey, ...placed }: Placed & { apiKey: string },
  client: Db = db(),
): Promise<CredentialSummary> {
  const { name, appId, userId } = placed;
  const data = { ...placed, sealedKey: seal(apiKey, labelOf(placed)) };
  const where = { name_appId_userId: { name, appId, userId } };
  return summaryOf(await client.credential.upsert({ where, create: { id: newId("cred"), ...data }, update: data }));
}

/** The shared credentials and this user's own. */
export async function credentialsOf(
  userId: string,
  window?: { skip: number; take: number },
): Promise<CredentialSummary[]> {
  const rows = await db().credential.findMany({
    where: { userId: { in: ["", userId] } },
    orderBy: [{ name: "asc" }, { id: "asc" }],
    ...window,
  });
  return rows.map(summaryOf);
}

export async function removeCredential(id: string, client: Db = db()): Promise<void> {
  await client.credential.deleteMany({ where: { id } });
}

/**
 * The most specific credential that this app and user may use, that has this name or provider, and that `fits` accepts.
 */
export async function findCredential(
  wanted: CredentialScopeIds & ({ name: string } | { provider: string }),
  fits: (credential: CredentialSummary) => boolean = () => true,
): Promise<Credential | undefined> {
  const rows = await db().credential.findMany({
    where: {
      ...("name" in wanted ? { name: wanted.name } : { provider: wanted.provider }),
      appId: { in: ["", wanted.appId ?? ""] },
      userId: { in: ["", wanted.userId] },
    },
    orderBy: { updatedAt: "desc" },
  });
  const [row] = rows
    .filter((row) => fits(summaryOf(row)))
    .sort((a, b) => mostSpecificFirst.indexOf(scopeOf(a)) - mostSpecificFirst.indexOf(scopeOf(b)));
  return row && open(row);
}

/**
 * The value of `{{secret.NAME}}`. A file may use one as an address, a folder or a program's argument, so it never
 * comes from a member: choosing it would be as good as editing the app.
 */
export async function findSecret(wanted: CredentialScopeIds & { name: string }): Promise<string | undefined> {
  const mayEditApps = await db().user.count({ where: { id: wanted.userId, role: { not: "member" } } });
  return (await findCredential({ ...wanted, userId: mayEditApps ? wanted.userId : "" }))?.apiKey;
}
