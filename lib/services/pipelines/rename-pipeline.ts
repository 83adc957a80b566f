import { SluiceError } from "@/lib/core/errors";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { pipelineDialect } from "@/lib/core/spec/pipeline/pipeline";
import { readUnchecked } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import type { Actor } from "@/lib/services/accounts/actor";
import { type Db, db } from "@/lib/store/db";
import { recordChange } from "@/lib/store/log/streams";
import { textOf } from "@/lib/store/pipelines/saved-pipelines";
import { lockSchedule, redefineSchedule } from "@/lib/store/pipelines/schedules";
import { findPipeline, lockPipelines, ownPipeline, validName } from "./pipelines";

/** Keeps its id, versions, due times and runs. A `name` in its text that repeats the old name is changed too. */
export async function renamePipeline(actor: Actor, { id: idOrName, name: given }: { id: string; name: string }) {
  const name = validName(given);
  await db().$transaction(async (tx) => {
    await lockPipelines(tx, actor);
    const stored = await ownPipeline(actor, idOrName, tx);
    const { id, name: oldName } = stored;
    if (name === oldName) return;
    if (await findPipeline(tx, actor, name))
      throw new SluiceError("conflict", `You have a pipeline "${name}". Pick another name.`);

    const version = await renameInText(tx, stored, name);
    await tx.pipeline.update({ where: { id }, data: { name, version } });
    const schedule = stored.schedule && (await lockSchedule(tx, stored.schedule.id));
    if (schedule?.definition.name === oldName) {
      const definition = { ...schedule.definition, name };
      await redefineSchedule(tx, schedule, { definition, pipelineId: id, pipelineVersion: version });
    }
    await recordChange(tx, {
      userId: actor.id,
      subject: "pipeline",
      id,
      name: `${oldName} to ${name}`,
      deed: "renamed",
    });
  });
}

/** Returns the version that is current afterwards. */
async function renameInText(tx: Db, stored: { id: string; name: string; version: number }, name: string) {
  const before = await textOf(tx, stored.id, stored.version);
  if (readUnchecked(before)?.name !== stored.name) return stored.version;
  const version = stored.version + 1;
  const text = applyEdits(before, [{ type: "set", path: ["name"], value: name }], pipelineDialect);
  await tx.pipelineVersion.create({ data: { pipelineId: stored.id, version, text } });
  return version;
}
