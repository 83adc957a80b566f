import { route } from "@/app/api/route-handler";
import { listPipelines, pipelinesQuery } from "@/lib/services/pipelines/pipelines";

export const GET = route({ query: pipelinesQuery }, ({ actor, query }) => listPipelines(actor, query));
