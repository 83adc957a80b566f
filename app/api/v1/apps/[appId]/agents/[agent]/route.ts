import { z } from "zod";
import { agentRoute } from "@/app/api/agent-route";
import { appParams } from "@/app/api/id-params";
import { openRoute } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { requireAgent } from "@/lib/core/agents/agents";

const params = appParams.extend({ agent: z.string() });

export const POST = openRoute(async (request, context) => {
  const { appId, agent } = parseInput(params, await context.params);
  return agentRoute(request, appId, requireAgent(agent));
});
