import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { pageQuery } from "@/lib/services/paging";
import { listSkippedSlots } from "@/lib/services/pipelines/schedules";

export const GET = route({ params, query: pageQuery }, ({ actor, params, query }) =>
  listSkippedSlots(actor, params.id, query),
);
