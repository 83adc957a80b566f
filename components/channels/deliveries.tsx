"use client";

import { Send } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { resendDeliveryAction } from "@/app/actions/channels";
import type { Delivery } from "@/app/api/responses";
import { LoadedList } from "@/components/data/loaded-list";
import { useAction } from "@/components/data/use-action";
import { useList } from "@/components/data/use-json";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page-header";
import { usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { StatusIcon } from "@/components/ui/status-badge";
import { Switch } from "@/components/ui/switch";
import { counted } from "@/lib/core/text";

const labels = { queued: "Queued", sent: "Sent", failed: "Failed" };

export function Deliveries({ appId }: { appId: string }) {
  const failedOnly = useSearchParams().get("status") === "failed";
  const path = `/api/v1/apps/${appId}/deliveries`;
  const params = { page: usePage(), status: failedOnly ? "failed" : undefined };
  const query = useList<{ deliveries: Delivery[] }>(["deliveries", appId], path, params, { refetchInterval: 3000 });
  const filter = (
    <label htmlFor="failed-only" className="flex items-center gap-2 text-muted">
      Failed only
      <Switch
        id="failed-only"
        checked={failedOnly}
        onCheckedChange={(on) => history.pushState(null, "", on ? "?status=failed" : location.pathname)}
      />
    </label>
  );

  return (
    <Section title="Messages" description="What was sent lately, what is queued, and all that failed." actions={filter}>
      <LoadedList
        query={query}
        empty={{
          icon: Send,
          title: failedOnly ? "Nothing has failed" : "No messages yet",
          description: "Agents and hooks send with channels.send_message, and notify goes to the default channel.",
        }}
      >
        {({ deliveries }) =>
          deliveries.map((delivery) => <DeliveryRow key={delivery.id} appId={appId} delivery={delivery} />)
        }
      </LoadedList>
    </Section>
  );
}

function DeliveryRow({ appId, delivery }: { appId: string; delivery: Delivery }) {
  const { id, provider, status, attempts, error, text, sessionId, createdAt, dueAt } = delivery;
  const resend = useAction(resendDeliveryAction, { invalidates: [["deliveries", appId]] });
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-2 px-4 py-3">
      <StatusIcon status={status === "sent" ? "succeeded" : status} className="mt-0.5" />
      <div className="min-w-0 flex-1 basis-48 space-y-1">
        <p className="flex flex-wrap items-baseline gap-x-2">
          <span className="font-medium font-mono">{provider}</span>
          <span className="text-muted text-xs">
            {labels[status]} <RelativeTime date={createdAt} />
            {attempts > 1 && ` · ${counted(attempts, "attempt")}`}
            {dueAt && error && (
              <>
                {" · next try "}
                <RelativeTime date={dueAt} upcoming />
              </>
            )}
            {sessionId && " · "}
            {sessionId && (
              <Link href={`/sessions/${sessionId}`} className="underline underline-offset-2">
                Open chat
              </Link>
            )}
          </span>
        </p>
        {text && <p className="wrap-anywhere line-clamp-2">{text}</p>}
        {error && (
          <p className={cn("wrap-anywhere text-xs", status === "failed" ? "text-danger" : "text-muted")}>{error}</p>
        )}
      </div>
      {status === "failed" && text !== null && (
        <Button size="sm" loading={resend.isPending} onClick={() => resend.mutate({ appId, id })}>
          Send again
        </Button>
      )}
    </li>
  );
}
