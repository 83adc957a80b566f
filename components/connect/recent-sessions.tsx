import { CircleCheck, CloudOff, Radio } from "lucide-react";
import { ClientBadge } from "@/components/chat/client-badge";
import { useIsUpdating } from "@/components/data/connection";
import { Loaded } from "@/components/data/loaded";
import { useJson } from "@/components/data/use-json";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ClientKind } from "@/lib/core/events/types";

type RecentSession = { id: string; name: string; client: ClientKind; activeAt: string };

/** The app's latest chats with outside agents. It polls, so that a user who is connecting one sees it appear. */
export function RecentSessions({ appId }: { appId: string }) {
  const query = useJson<{ sessions: RecentSession[] }>(["connections"], `/api/v1/apps/${appId}/connections`, {
    refetchInterval: 2000,
  });
  const isUpdating = useIsUpdating(query);
  return (
    <Loaded query={query}>
      {({ sessions }) => (
        <div className="card overflow-hidden">
          <p role="status" className="flex items-center gap-3 px-4 py-3 font-medium">
            <Status isUpdating={isUpdating} hasEvents={sessions.length > 0} />
          </p>
          {sessions.map(({ id, name, client, activeAt }) => (
            <Link key={id} href={`/sessions/${id}`} className="list-row min-h-11 border-t hover:bg-hover/60">
              <span className="min-w-0 flex-1 truncate">{name}</span>
              <ClientBadge client={client} />
              <RelativeTime date={activeAt} className="min-w-14 text-right text-muted text-xs" />
            </Link>
          ))}
        </div>
      )}
    </Loaded>
  );
}

function Status({ isUpdating, hasEvents }: { isUpdating: boolean; hasEvents: boolean }) {
  if (!isUpdating)
    return (
      <>
        <CloudOff className="text-warning" /> Can't check for events right now
      </>
    );
  if (hasEvents)
    return (
      <>
        <CircleCheck className="text-success" /> Events have arrived
      </>
    );
  return (
    <>
      <Radio className="text-accent motion-safe:animate-pulse" /> Waiting for the first event
    </>
  );
}
