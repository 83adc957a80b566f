import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listMachines } from "@/lib/services/machines/machines";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ params, query: pageQuery }, ({ actor, params, query }) =>
  listMachines(actor, params.appId, query),
);
