import { z } from "zod";
import { bearerOf } from "@/app/api/authenticate";
import { appParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { disconnectMachine, syncMachine } from "@/lib/services/machines/machines";
import { agentId, machineId, machineReport } from "@/lib/services/machines/schemas";

const params = appParams.extend({ machineId });

export const PUT = route({ params, body: machineReport, takesAppToken: true }, ({ actor, params, body }) =>
  syncMachine(actor, params, body),
);

export const DELETE = route(
  { params, query: z.object({ agent: agentId, revoke: z.stringbool().default(false) }), takesAppToken: true },
  ({ actor, params, query: { agent, revoke }, request }) =>
    disconnectMachine(actor, params, { agent, token: revoke ? bearerOf(request.headers) : undefined }),
);
