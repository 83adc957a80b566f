import { route } from "@/app/api/route-handler";
import { readHookActivity, statsQuery } from "@/lib/services/audit/stats";

export const GET = route({ query: statsQuery }, ({ actor, query }) => readHookActivity(actor, query));
