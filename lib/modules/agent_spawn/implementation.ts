import type { z } from "zod";
import { type AgentReport, agentSpawn, spawnAgent } from "@/lib/core/catalog/agent-spawn";
import { SluiceError } from "@/lib/core/errors";
import { newId } from "@/lib/core/ids";
import { redactorOf } from "@/lib/core/secrets/redactor";
import type { Agent } from "@/lib/core/spec/agent";
import {
  blockedSession,
  implementModule,
  implementTool,
  type ModuleContext,
  type ToolContext,
} from "@/lib/modules/module";
import { agentReportOf, delegate } from "@/lib/store/chats/delegations";
import { cancelFamily, insertSession, titleFor } from "@/lib/store/chats/sessions";
import type { Session } from "@/lib/store/generated/client";
import { post } from "@/lib/store/log/streams";

type Params = z.output<typeof spawnAgent.input>;

const spawn = implementTool(agentSpawn, spawnAgent, async (params, context) => {
  const { db, session, signal, waitingFor } = context;
  const several = params.list_agents || params.agent_ids !== undefined;
  const ids = Array.isArray(waitingFor) ? waitingFor.map(String) : await begin(params, context);
  const children = await childrenOf(context, ids);
  const running = children.filter(({ report }) => report.status === "running");

  if (params.cancel || signal.aborted) for (const { id } of running) await cancelFamily(db, id, session.userId);
  if ((params.wait || params.cancel) && running.length > 0 && !signal.aborted) {
    const turnIds = running.map(({ turnId }) => turnId);
    await db.delegation.updateMany({ where: { turnId: { in: turnIds } }, data: { askerId: context.origin.streamId } });
    return { waitingFor: ids };
  }

  const reports = children.map(({ report }) => report);
  const data = several ? { agents: reports } : { ...reports[0] };
  if (signal.aborted) return { data, error: "The wait was stopped, and the sub-agent with it." };
  return { data, error: params.wait && !params.cancel ? failureAmong(reports) : undefined };
});

export const implementation = implementModule(agentSpawn, {
  tools: [spawn],
  instructions(context) {
    const others = specialistsOf(context).filter(({ id }) => id !== context.agent.id);
    const lines = others.map(({ id, specialty }) => `- ${id}${specialty ? `: ${specialty}` : ""}`);
    return lines.length > 0 ? ["Specialists that you can start with the Agent tool:", ...lines].join("\n") : undefined;
  },
});

/** Returns the sub-agents that the call is about, after starting one or giving it a task if that is what it asks. */
async function begin(params: Params, context: ToolContext<typeof agentSpawn>): Promise<string[]> {
  const { prompt, agent_id, agent_ids, list_agents } = params;
  if (agent_ids?.length) return agent_ids;
  if (agent_ids || list_agents) return (await childrenOf(context)).map(({ id }) => id);
  if (agent_id && !prompt) return [agent_id];
  if (!prompt) throw new SluiceError("invalid", "Give `prompt` to start a sub-agent, or `agent_id` to ask about one.");

  const { db, session, origin, byAuthor } = context;
  const [known] = agent_id ? await childrenOf(context, [agent_id]) : [];
  const to = known ?? (await openChild({ ...params, prompt }, context));
  const lowered = { maxTurns: params.max_turns, timeout: params.timeout };
  // Like any call of a hook's own, a sub-agent that a hook starts fires no hooks in the parent.
  const announces = !byAuthor;
  const blocksId = params.wait ? blockedSession(context) : undefined;
  const delegation = await delegate(db, { to, text: prompt, origin, blocksId, announces, lowered });
  if (announces)
    await post(db, session.id, {
      type: "agent.reported",
      data: { turnId: delegation.turnId, report: agentReportOf(to, delegation) },
    });
  return [to.id];
}

async function openChild(
  params: Params & { prompt: string },
  context: ToolContext<typeof agentSpawn>,
): Promise<Session> {
  const { db, app, agent, session, byAuthor } = context;
  const agentId = params.specialist ?? agent.id;
  const choices = (byAuthor ? app.agents : specialistsOf(context)).map(({ id }) => id);
  if (!choices.includes(agentId)) {
    throw new SluiceError(
      "invalid",
      `You can't start an agent named ${agentId}. The choices are: ${choices.join(", ")}.`,
    );
  }
  const parent = await db.session.findUnique({ where: { id: session.id } });
  if (!parent)
    throw new SluiceError("invalid", "A sub-agent needs a chat to belong to. Use create_agent here instead.");
  const { appId, userId, workdir, model, madeByApp } = parent;
  const own = {
    id: newId("ses"),
    name: params.description || titleFor(params.prompt, redactorOf(app)),
    instructions: params.system_prompt,
  };
  return insertSession(db, { ...own, appId, userId, workdir, model, madeByApp, agentId, parentId: parent.id });
}

function specialistsOf({ app, agent }: ModuleContext<typeof agentSpawn>): Agent[] {
  const { delegate_to } = agent;
  return app.agents.filter(({ id }) => delegate_to.length === 0 || id === agent.id || delegate_to.includes(id));
}

async function childrenOf({ db, session }: ToolContext<typeof agentSpawn>, ids?: string[]) {
  const rows = await db.session.findMany({
    where: { parentId: session.id, id: ids && { in: ids } },
    include: { delegations: { orderBy: { createdAt: "desc" }, take: 1 } },
    orderBy: { createdAt: "asc" },
  });
  const missing = ids?.find((id) => !rows.some((row) => row.id === id));
  if (missing)
    throw new SluiceError("not_found", `This chat has no sub-agent ${missing}. Use list_agents to see them.`);
  return rows.flatMap((row) =>
    row.delegations.map((last) => ({ ...row, turnId: last.turnId, report: agentReportOf(row, last) })),
  );
}

function failureAmong(reports: AgentReport[]): string | undefined {
  const failed = reports.find(({ status }) => status !== "completed");
  return failed && [`The sub-agent ${failed.agent_id} ended as ${failed.status}.`, ...failed.errors].join(" ");
}
