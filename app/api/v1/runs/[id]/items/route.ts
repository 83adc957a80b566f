import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { itemsQuery, listLoopItems } from "@/lib/services/pipelines/loop-items";

export const GET = route({ params, query: itemsQuery }, ({ actor, params, query }) =>
  listLoopItems(actor, params.id, query),
);
