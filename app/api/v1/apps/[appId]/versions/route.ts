import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listAppVersions } from "@/lib/services/apps/apps";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ params, query: pageQuery }, ({ actor, params, query }) =>
  listAppVersions(actor, params.appId, query),
);
