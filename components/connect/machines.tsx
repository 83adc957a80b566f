import { Laptop } from "lucide-react";
import type { Machine } from "@/app/api/responses";
import { ClientBadge } from "@/components/chat/client-badge";
import { LoadedList } from "@/components/data/loaded-list";
import { useList } from "@/components/data/use-json";
import { Badge } from "@/components/ui/badge";
import { usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { counted } from "@/lib/core/text";

const polled = { refetchInterval: 2000 };

/** The machines that evaluate this app's hooks locally, each with its last reported status. */
export function Machines({ appId }: { appId: string }) {
  const path = `/api/v1/apps/${appId}/machines`;
  const query = useList<{ machines: Machine[]; version: number }>(["machines"], path, { page: usePage() }, polled);
  const description = "Run the commands above, and the machine appears here.";
  return (
    <LoadedList
      query={query}
      label="Machines"
      empty={{ icon: Laptop, title: "No machines yet", description, className: "card py-8" }}
    >
      {({ machines, version }) =>
        machines.map((machine) => <Row key={`${machine.id} ${machine.user}`} machine={machine} version={version} />)
      }
    </LoadedList>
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
