import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listServerTools } from "@/lib/services/apps/mcp-servers";

export const GET = route({ params }, ({ actor, params }) => listServerTools(actor, params.appId));
