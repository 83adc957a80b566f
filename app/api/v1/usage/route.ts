import { route } from "@/app/api/route-handler";
import { readTokenUsage, statsQuery } from "@/lib/services/audit/stats";

export const GET = route({ query: statsQuery }, ({ actor, query }) => readTokenUsage(actor, query));
