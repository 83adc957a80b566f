"use server";

import { serverAction } from "@/app/server-action";
import { dismissSuggestion, restoreSuggestion, suggestionPlace } from "@/lib/services/suggestions/suggestions";

export const dismissSuggestionAction = serverAction(suggestionPlace, dismissSuggestion);
export const restoreSuggestionAction = serverAction(suggestionPlace, restoreSuggestion);
