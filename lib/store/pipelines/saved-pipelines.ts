import { SluiceError } from "@/lib/core/errors";
import type { Pipeline } from "@/lib/core/spec/pipeline/pipeline";
import {
  appIdIn,
  type PipelineOptions,
  type ReadPipeline,
  readPipeline,
  requirePipeline,
} from "@/lib/core/spec/pipeline/read-pipeline";
import { currentVersion, loadApp } from "@/lib/store/apps/app-versions";
import { knownTools } from "@/lib/store/apps/mcp-tool-lists";
import { type Db, db } from "@/lib/store/db";
import { sql } from "@/lib/store/direct-query";
import type { Pipeline as Row } from "@/lib/store/generated/client";
import { type NewRun, nameOf } from "./runs";

/** `appId` is that of the agent that it runs as, if it does. */
export type ReadOptions = Pick<PipelineOptions, "runs" | "isStored"> & { appId?: string };

export type SavedHead = Pick<Row, "id" | "userId" | "name" | "version">;

/** Reads a pipeline against the tools that its app really has. */
export async function readOnServer(
  text: string,
  { appId = appIdIn(text), ...options }: ReadOptions,
): Promise<ReadPipeline> {
  if (appId === undefined) return readPipeline(text, options);
  const version = await currentVersion(appId);
  if (!version) return readPipeline(text, { ...options, appTools: null });
  const { app } = await loadApp(appId, version);
  return readPipeline(text, { ...options, appTools: await knownTools(appId, app) });
}

/** The source text of one version of a saved pipeline. */
export async function textOf(client: Db, pipelineId: string, version: number): Promise<string> {
  const found = await client.pipelineVersion.findUnique({ where: { pipelineId_version: { pipelineId, version } } });
  if (!found) throw new SluiceError("not_found", `This pipeline has no version ${version}. List its versions first.`);
  return found.text;
}

/** A saved pipeline's current version, and all of a new run of it but the trigger and the inputs. */
export async function loadSaved({ id, userId, name, version }: SavedHead) {
  const pipeline: Pipeline = requirePipeline(await readOnServer(await textOf(db(), id, version), { isStored: true }));
  const { steps, onFailure, appId } = pipeline;
  const about = {
    userId,
    name: nameOf({ steps, name: pipeline.name || name }),
    pipelineId: id,
    pipelineVersion: version,
  };
  return { pipeline, run: { ...about, steps, onFailure, appId } satisfies Partial<NewRun> };
}

/** The pipelines `p` of the users `u` who may edit apps. Only these can be started by a hook. */
const pipelinesOfAdmins = sql`pipelines p JOIN users u ON u.id = p.user_id AND u.removed_at IS NULL AND u.role <> 'member'`;

/**
 * The pipeline that an app's hook names. Pipelines belong to people, so it is looked for among those who have saved
 * the app and may still edit it, the latest first. Whose chat the hook fires in makes no difference.
 */
export async function findPipelineOfApp(appId: string, nameOrId: string): Promise<SavedHead | undefined> {
  const [found] = await db().$queryRaw<SavedHead[]>`
    SELECT p.id, p.user_id AS "userId", p.name, p.version
    FROM ${pipelinesOfAdmins}
    JOIN app_versions v ON v.author_id = u.id AND v.app_id = ${appId}
    WHERE p.name = ${nameOrId} OR p.id = ${nameOrId}
    ORDER BY v.version DESC LIMIT 1`;
  return found;
}

/** Every pipeline that `findPipelineOfApp` can find once `authorId` has saved the app. */
export function pipelinesOfApp(appId: string, authorId: string): Promise<Pick<Row, "id" | "name">[]> {
  return db().$queryRaw`
    SELECT p.id, p.name
    FROM ${pipelinesOfAdmins}
    WHERE u.id = ${authorId} OR u.id IN (SELECT author_id FROM app_versions WHERE app_id = ${appId})
    ORDER BY p.name`;
}
