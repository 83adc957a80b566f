import { recordChannelOwners } from "@/lib/store/channels/owners";
import type { Db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { recordPacksOf } from "@/lib/store/packs/app-packs";
import type { Follower } from "./followers";

/** The author of a version that Sluice made by itself. No user has this id. */
const bySluice = "sluice";

/**
 * Gives each app a new version: the same text, with its packs as they are now. `userId` is unset when the cause is an
 * upgrade of Sluice.
 */
export async function updateFollowers(tx: Db, followers: Follower[], userId?: string): Promise<void> {
  if (followers.length === 0) return;
  const authorId = userId ?? bySluice;
  const next = followers.map((follower) => ({
    ...follower,
    appId: follower.app.app.app_id,
    version: follower.version + 1,
    note: noteFor(follower) + (userId ? "" : ", which came with a new release of Sluice"),
  }));

  await tx.appVersion.createMany({
    data: next.map(({ appId, version, yaml, hookIds, note }) => ({ appId, version, yaml, hookIds, note, authorId })),
  });
  await recordPacksOf(tx, next);
  await tx.app.updateMany({
    where: { id: { in: next.map(({ appId }) => appId) } },
    data: { version: { increment: 1 } },
  });
  for (const { app, version } of followers) await recordChannelOwners(tx, app, { userId: authorId, replaces: version });
  for (const { appId, version, note } of next) {
    await recordChange(tx, { userId, subject: "app", id: appId, deed: "updated", note, appId, appVersion: version });
  }
}

/** Such as "follows house-rules at version 3". */
function noteFor({ app, changes }: Follower): string {
  const notes = changes.map(({ name, version }) => {
    const applied = app.packs?.find((pack) => pack.name === name);
    if (!applied) return `no longer has the pack ${name}, which is no longer required`;
    return `follows the ${applied.required ? "required " : ""}pack ${name} at version ${version}`;
  });
  return notes.join(", and ");
}
