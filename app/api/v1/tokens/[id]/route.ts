import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { revokeToken } from "@/lib/services/accounts/tokens";

export const DELETE = route({ params }, ({ actor, params }) => revokeToken(actor, params.id));
