import { agentRoute } from "@/app/api/agent-route";
import { appParams } from "@/app/api/id-params";
import { openRoute } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { claudeCode } from "@/lib/core/agents/claude-code/adapter";

export const POST = openRoute(async (request, { params }) =>
  agentRoute(request, parseInput(appParams, await params).appId, claudeCode),
);
