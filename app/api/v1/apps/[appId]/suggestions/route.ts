import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listSuggestions } from "@/lib/services/suggestions/suggestions";

export const GET = route({ params }, ({ actor, params }) => listSuggestions(actor, params.appId));
