import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { pageQuery } from "@/lib/services/paging";
import { listPipelineVersions } from "@/lib/services/pipelines/pipelines";

export const GET = route({ params, query: pageQuery }, ({ actor, params, query }) =>
  listPipelineVersions(actor, params.id, query),
);
