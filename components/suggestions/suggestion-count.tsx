"use client";

import { Badge } from "@/components/ui/badge";
import { useSuggestions } from "./queries";

export function SuggestionCount({ appId, version }: { appId: string; version: number }) {
  const count = useSuggestions(appId, version).data?.suggestions.length;
  return count ? <Badge tone="accent">{count}</Badge> : null;
}
