import { route } from "@/app/api/route-handler";
import { readActivity, statsQuery } from "@/lib/services/audit/stats";

export const GET = route({ query: statsQuery }, ({ actor, query }) => readActivity(actor, query));
