import { createAgent, readAgentOutput, sendInstructions } from "@/lib/core/catalog/agent-tools";
import { pipelines } from "@/lib/core/catalog/pipelines";
import { SluiceError } from "@/lib/core/errors";
import type { EventData, TurnEnding } from "@/lib/core/events/types";
import { newId } from "@/lib/core/ids";
import { storable } from "@/lib/core/text";
import { blockedSession, implementTool, type ToolContext } from "@/lib/modules/module";
import { prepareWorkdir } from "@/lib/modules/workdir";
import { loadApp } from "@/lib/store/apps/app-versions";
import { delegate } from "@/lib/store/chats/delegations";
import { insertSession } from "@/lib/store/chats/sessions";
import type { Db } from "@/lib/store/db";
import type { Delegation } from "@/lib/store/generated/client";
import { assistantAppId, builtInAppId, ensureBuiltInApp, isBareAssistant } from "./built-in-apps";

type Context = ToolContext<typeof pipelines>;

const read = implementTool(pipelines, readAgentOutput, async ({ agentId, limit, sinceLastRun }, context) => {
  const { db, origin } = context;
  const { id: sessionId } = await findAgent(agentId, context);
  const key = origin.scheduleId ? { scheduleId: origin.scheduleId, sessionId } : undefined;
  const mark = key && sinceLastRun ? await db.readMark.findUnique({ where: { scheduleId_sessionId: key } }) : undefined;
  const rows = await db.$queryRaw<{ seq: number; at: Date; data: EventData["model.replied"] }[]>`
    SELECT seq, at, data FROM events
    WHERE stream_id = ${sessionId} AND seq > ${mark?.seq ?? 0} AND type = 'model.replied' AND data ->> 'text' <> ''
    ORDER BY seq DESC LIMIT ${limit}`;

  const seq = rows[0]?.seq;
  if (key && seq)
    await db.readMark.upsert({ where: { scheduleId_sessionId: key }, create: { ...key, seq }, update: { seq } });
  const messages = rows
    .reverse()
    .map(({ at, data }) => ({ role: "assistant" as const, text: data.text, at: at.toISOString() }));
  return { data: { agentId: sessionId, messages, text: messages.at(-1)?.text ?? "", count: messages.length } };
});

const create = implementTool(
  pipelines,
  createAgent,
  async ({ name, type, instructions, appId = builtInAppId(type) }, context) => {
    const { db, session, origin, agent } = context;
    await assertInReach(appId, context);
    await ensureBuiltInApp(db, appId, session.userId);
    const row = await db.app.findFirst({ where: { id: appId, deletedAt: null } });
    if (!row) throw new SluiceError("not_found", `There is no app named ${appId}.`);

    const id = newId("ses");
    const { runtime } = (await loadApp(appId, row.version, db)).app;
    const configured = runtime.workdir && (await context.fill(runtime.workdir));
    const workdir = await prepareWorkdir({ mode: runtime.workdir_mode, configured, sessionId: id });
    // In its own app an agent makes another like itself, and not the entry agent, which may have more rights.
    const maker = origin.byPerson
      ? {}
      : { madeByApp: session.appId, agentId: appId === session.appId ? agent.id : null };
    await insertSession(db, { id, name, appId, userId: session.userId, workdir, instructions, ...maker });
    return { data: { id, name, appId } };
  },
);

const instruct = implementTool(pipelines, sendInstructions, async ({ agentId, instructions, wait }, context) => {
  const { db, origin, waitingFor, signal } = context;
  const blocksId = wait ? blockedSession(context) : undefined;
  const turn =
    typeof waitingFor === "string"
      ? await db.delegation.findUnique({ where: { turnId: waitingFor } })
      : await delegate(db, { to: await findAgent(agentId, context), text: instructions, origin, blocksId });
  if (!turn) throw new SluiceError("not_found", `The chat "${agentId}" was deleted before it replied.`);

  const { turnId, sessionId, status, reply, error } = turn;
  const data = { agentId: sessionId, status: status as TurnEnding | "running", text: reply };
  if (!wait || status === "completed") return { data };
  if (status !== "running") {
    const metadata = { passing: await failedInPassing(db, turn) };
    return { data, error: `The turn of "${agentId}" ended as ${status}. ${error ?? ""}`.trim(), metadata };
  }
  if (!signal.aborted) return { waitingFor: turnId };
  await db.delegation.update({ where: { turnId }, data: { blocksId: null } });
  return { data, error: "The wait was stopped. The other agent goes on." };
});

export const agentTools = [read, create, instruct];

/** Its model was out of reach before it had done anything, so asking again repeats nothing. */
async function failedInPassing(db: Db, { sessionId, turnId }: Delegation): Promise<boolean> {
  const [ended] = await db.$queryRaw<{ data: EventData["turn.ended"] }[]>`
    SELECT data FROM events WHERE stream_id = ${sessionId} AND type = 'turn.ended' AND data ->> 'turnId' = ${turnId}`;
  return (
    ended?.data.toolCallsCount === 0 && ["network", "rate_limit", "timeout"].includes(ended.data.error?.code ?? "")
  );
}

/** The apps whose chats an agent may use. A person may use all of theirs. */
function reachOf({ origin, session, config }: Context): string[] | undefined {
  return origin.byPerson ? undefined : [session.appId, ...config.apps];
}

async function assertInReach(appId: string, context: Context): Promise<void> {
  if (reachOf(context)?.includes(appId) !== false || (await isBareAssistant(context.db, appId))) return;
  const advice = "List it in tools.modules.pipelines.config.apps.";
  throw new SluiceError("forbidden", `This app can't use agents of ${appId}. ${advice}`);
}

export async function findAgent(written: string, context: Context) {
  const nameOrId = storable(written);
  const { db, session } = context;
  const apps = reachOf(context);
  // An accent may be typed as one character and saved as two.
  const spellings = [nameOrId, nameOrId.normalize("NFC"), nameOrId.normalize("NFD")];
  const found = await db.session.findMany({
    where: {
      userId: session.userId,
      deletedAt: null,
      AND: [
        { OR: [{ id: nameOrId }, { name: { in: spellings, mode: "insensitive" } }] },
        apps ? { OR: [{ appId: { in: apps } }, { appId: assistantAppId, madeByApp: session.appId }] } : {},
      ],
    },
    orderBy: { createdAt: "desc" },
    take: 5,
  });
  const [only, ...others] = found;
  if (!only) {
    const reach = apps
      ? ` among the chats of ${apps.join(", ")}. Other apps go in tools.modules.pipelines.config.apps`
      : "";
    throw new SluiceError("not_found", `There is no chat with the name or id "${nameOrId}"${reach}.`);
  }
  if (others.length > 0) {
    const ids = found.map(({ id }) => id).join(", ");
    throw new SluiceError("conflict", `Several chats are named "${nameOrId}". Use an id: ${ids}.`);
  }
  await assertInReach(only.appId, context);
  return only;
}
