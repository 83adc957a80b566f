import type { PackText } from "@/lib/core/spec/pack/pack-library";
import { readPack } from "@/lib/core/spec/pack/read-pack";
import { readBuiltInPacks } from "@/lib/host/built-in-packs";
import { logger } from "@/lib/host/logger";
import { SetupError } from "@/lib/host/setup-error";
import { type Db, db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { lockPacks } from "@/lib/store/packs/app-packs";
import { currentPack, storePackVersion } from "@/lib/store/packs/pack-versions";
import { type PackChange, readFollowers } from "./followers";
import { updateFollowers } from "./update-followers";

/**
 * Runs at start-up. It stores each built-in pack whose text is new, and gives the apps that follow it a new version. An
 * app that the new text would make invalid keeps the version that it has, until someone saves it.
 */
export async function updateBuiltInPacks(texts?: PackText[]): Promise<void> {
  const builtIn = texts ?? (await readBuiltInPacks());
  await db().$transaction(async (tx) => {
    await lockPacks(tx);
    const changes: PackChange[] = [];
    for (const text of builtIn) changes.push(await storeIfNew(tx, text));
    const { followers, broken } = await readFollowers(changes);
    for (const { appId, message } of broken) {
      logger.warn({ appId }, `An app keeps the older text of a built-in pack. ${message}`);
    }
    await updateFollowers(tx, followers);
  });
}

async function storeIfNew(tx: Db, { name, yaml, file = name }: PackText): Promise<PackChange> {
  const current = await currentPack(tx, name);
  if (current?.yaml === yaml) return current;

  const { pack, diagnostics } = readPack(yaml);
  if (pack?.name !== name) {
    const error = diagnostics.find(({ severity }) => severity === "error");
    const problem = error ? `Line ${error.line}: ${error.message}` : `It must be named ${name}.`;
    throw new SetupError(`The built-in pack ${file} is damaged. ${problem} Install Sluice again.`);
  }
  const version = await storePackVersion(tx, pack, { yaml });
  if (current) await recordChange(tx, { subject: "pack", id: name, deed: "updated", note: `version ${version}` });
  return { name, required: pack.required, version };
}
