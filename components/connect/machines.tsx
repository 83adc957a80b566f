import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Laptop } from "lucide-react";
import { ClientBadge } from "@/components/chat/client-badge";
import { fetchJson } from "@/components/data/fetch-json";
import { Loaded } from "@/components/data/loaded";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Pager, usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import type { AgentId } from "@/lib/core/agents/agents";
import { counted } from "@/lib/core/text";

interface Machine {
  id: string;
  name: string;
  user: string;
  agents: AgentId[];
  policyVersion: number;
  backlog: number;
  lastEventAt: string | null;
  seenAt: string;
}

/** The machines that decide for this app, each as it last reported itself. */
export function Machines({ appId }: { appId: string }) {
  const page = usePage();
  const query = useQuery({
    queryKey: ["machines", appId, page],
    queryFn: () =>
      fetchJson<{ machines: Machine[]; hasMore: boolean; version: number }>(
        `/api/v1/apps/${appId}/machines?page=${page}`,
      ),
    placeholderData: keepPreviousData,
    refetchInterval: 2000,
  });
  return (
    <Loaded query={query}>
      {({ machines, hasMore, version }) => (
        <>
          {machines.length === 0 ? (
            <EmptyState
              icon={Laptop}
              title="No machines yet"
              description="Run the commands above, and the machine appears here."
              className="card py-8"
            />
          ) : (
            <ul aria-label="Machines" className="card divide-y overflow-hidden">
              {machines.map((machine) => (
                <Row key={`${machine.id} ${machine.user}`} machine={machine} version={version} />
              ))}
            </ul>
          )}
          <Pager hasMore={hasMore} />
        </>
      )}
    </Loaded>
  );
}

function Row({ machine, version }: { machine: Machine; version: number }) {
  const { name, user, agents, policyVersion, backlog, lastEventAt, seenAt } = machine;
  const facts = {
    "Last event": lastEventAt ? <RelativeTime date={lastEventAt} /> : "None yet",
    Policy:
      policyVersion === version ? (
        `Version ${version}`
      ) : (
        <Badge tone="warning">{`Version ${policyVersion} of ${version}`}</Badge>
      ),
    Backlog: backlog === 0 ? "None" : <Badge tone="warning">{counted(backlog, "event")}</Badge>,
    Reported: <RelativeTime date={seenAt} />,
  };
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-56">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <span className="truncate font-medium">{name}</span>
          {agents.map((agent) => (
            <ClientBadge key={agent} client={agent} />
          ))}
        </p>
        <p className="truncate text-muted text-xs">{user}</p>
      </div>
      <dl className="grid grid-cols-2 gap-x-4 gap-y-2 max-sm:w-full sm:grid-cols-[repeat(4,6.5rem)]">
        {Object.entries(facts).map(([label, value]) => (
          <div key={label}>
            <dt className="text-muted text-xs">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
