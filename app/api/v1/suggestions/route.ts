import { route } from "@/app/api/route-handler";
import { listLatestSuggestions } from "@/lib/services/suggestions/suggestions";

export const GET = route({}, ({ actor }) => listLatestSuggestions(actor));
