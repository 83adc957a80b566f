import { Plug } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { profileOf } from "@/lib/core/agents/agents";
import type { ClientKind } from "@/lib/core/events/types";

export const clientName = (client: ClientKind) => profileOf(client)?.name ?? "MCP";

/** Names the outside agent that a chat belongs to, if it has one. */
export function ClientBadge({ client }: { client: ClientKind | null }) {
  if (!client) return null;
  return (
    <Badge>
      <Plug /> {clientName(client)}
    </Badge>
  );
}
