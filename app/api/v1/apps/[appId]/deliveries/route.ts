import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { deliveriesQuery, listDeliveries } from "@/lib/services/channels/deliveries";

export const GET = route({ params, query: deliveriesQuery }, ({ actor, params, query }) =>
  listDeliveries(actor, params.appId, query),
);
