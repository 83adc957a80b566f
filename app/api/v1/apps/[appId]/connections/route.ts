import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { connectionsOf } from "@/lib/services/outside-agents/client-sessions";

export const GET = route({ params }, ({ actor, params }) => connectionsOf(actor, params.appId));
