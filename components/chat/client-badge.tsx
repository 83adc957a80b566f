import { Plug } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import type { ClientKind } from "@/lib/core/events/types";

export const clientNames: Record<ClientKind, string> = { mcp: "MCP", "claude-code": "Claude Code" };

/** Marks a session that an outside agent drives. */
export function ClientBadge({ client }: { client: ClientKind | null }) {
  if (!client) return null;
  return (
    <Badge>
      <Plug /> {clientNames[client]}
    </Badge>
  );
}
