import { channelSettingsOf } from "@/lib/core/catalog/channel-providers";
import type { App } from "@/lib/core/spec/app";
import { readApp } from "@/lib/core/spec/read-app";
import type { Db } from "@/lib/store/db";

/** Records who set up each provider of an app that is being saved. `replaces` is the app's live version, if it has one. */
export async function recordChannelOwners(
  tx: Db,
  app: App,
  { userId, replaces }: { userId: string; replaces?: number },
) {
  const appId = app.app.app_id;
  const names = providerNamesOf(app);
  await tx.channelOwner.deleteMany({ where: { appId, provider: { notIn: replaces ? names : [] } } });
  if ((await tx.channelOwner.count({ where: { appId } })) === names.length) return;

  // A provider that was saved before owners were recorded has been running as the author of the last version.
  const previous = replaces ? await versionOf(tx, appId, replaces) : undefined;
  const existing = previous ? providerNamesOf(readApp(previous.yaml, { isStored: true }).app) : [];
  const ownerOf = (provider: string) => (previous && existing.includes(provider) ? previous.authorId : userId);
  const data = names.map((provider) => ({ appId, provider, userId: ownerOf(provider) }));
  await tx.channelOwner.createMany({ data, skipDuplicates: true });
}

/** The user as whom a provider's events run: whoever set it up, or the server's owner once they can no longer edit apps. */
export async function channelOwnerOf(db: Db, appId: string, provider: string, version: number) {
  const recorded = await db.channelOwner.findUnique({ where: { appId_provider: { appId, provider } } });
  const id = recorded?.userId ?? (await versionOf(db, appId, version)).authorId;
  return (
    (await db.user.findFirst({ where: { id, removedAt: null, role: { not: "member" } } })) ??
    db.user.findFirstOrThrow({ where: { role: "owner" } })
  );
}

function versionOf(db: Db, appId: string, version: number) {
  return db.appVersion.findUniqueOrThrow({ where: { appId_version: { appId, version } } });
}

function providerNamesOf(app: App | null | undefined): string[] {
  return app ? channelSettingsOf(app).providers.map(({ name }) => name) : [];
}
