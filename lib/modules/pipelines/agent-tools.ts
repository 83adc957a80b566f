import { createAgent } from "@/lib/core/catalog/agent-tools";
import { pipelines } from "@/lib/core/catalog/pipelines";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { implementTool } from "@/lib/modules/module";
import { prepareWorkdir } from "@/lib/modules/workdir";
import { loadApp } from "@/lib/store/apps/app-versions";
import { insertSession } from "@/lib/store/chats/sessions";
import { builtInAppId, ensureBuiltInApp } from "./built-in-apps";
import { assertAppAllowed } from "./find-chat";
import { instruct } from "./instruct";
import { readOutput } from "./read-output";

const create = implementTool(
  pipelines,
  createAgent,
  async ({ name, type, instructions, appId = builtInAppId(type) }, context) => {
    const { db, session, origin, agent } = context;
    await assertAppAllowed(appId, context);
    await ensureBuiltInApp(db, appId, session.userId);
    const row = await db.app.findFirst({ where: { id: appId, deletedAt: null } });
    if (!row) throw new SluiceError("not_found", `There is no app named ${appId}.`);

    const id = newId("ses");
    const { runtime } = (await loadApp(appId, row.version, db)).app;
    const workdir = await prepareWorkdir(id, runtime, context.fill);
    // A chat that an agent creates in its own app uses that agent, since the entry agent may have more permissions.
    const creator = origin.byPerson
      ? {}
      : { madeByApp: session.appId, agentId: appId === session.appId ? agent.id : null };
    await insertSession(db, { id, name, appId, userId: session.userId, workdir, instructions, ...creator });
    return { data: { id, name, appId } };
  },
);

export const agentTools = [readOutput, create, instruct];
