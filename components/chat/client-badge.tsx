import { Plug } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { profileOf } from "@/lib/core/agents/agents";
import type { ClientKind } from "@/lib/core/events/types";

export const clientName = (client: ClientKind) => profileOf(client)?.name ?? "MCP";

/** Marks a session that an outside agent drives. */
export function ClientBadge({ client }: { client: ClientKind | null }) {
  if (!client) return null;
  return (
    <Badge>
      <Plug /> {clientName(client)}
    </Badge>
  );
}
