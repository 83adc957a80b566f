import { route } from "@/app/api/route-handler";
import {
  dismissSuggestion,
  suggestionPlace as params,
  restoreSuggestion,
} from "@/lib/services/suggestions/suggestions";

export const POST = route({ params }, ({ actor, params }) => dismissSuggestion(actor, params));
export const DELETE = route({ params }, ({ actor, params }) => restoreSuggestion(actor, params));
