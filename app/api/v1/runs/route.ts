import { route } from "@/app/api/route-handler";
import { listRuns, runsQuery } from "@/lib/services/pipelines/runs";

export const GET = route({ query: runsQuery }, ({ actor, query }) => listRuns(actor, query));
