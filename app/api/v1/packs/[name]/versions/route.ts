import { packParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listPackVersions } from "@/lib/services/packs/packs";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ params, query: pageQuery }, ({ actor, params, query }) =>
  listPackVersions(actor, params.name, query),
);
