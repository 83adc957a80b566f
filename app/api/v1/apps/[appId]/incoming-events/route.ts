import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listIncomingEvents } from "@/lib/services/channels/incoming-events";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ params, query: pageQuery }, ({ actor, params, query }) =>
  listIncomingEvents(actor, params.appId, query),
);
