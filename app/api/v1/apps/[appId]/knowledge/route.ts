import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listKnowledge } from "@/lib/services/apps/knowledge";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ params, query: pageQuery }, ({ actor, params, query }) =>
  listKnowledge(actor, params.appId, query),
);
