import type { ReactNode } from "react";
import { clientName } from "@/components/chat/client-badge";
import { Link } from "@/components/ui/link";
import type { ApprovalOrigin } from "@/lib/core/events/pending-approval";

/** Names who asks for an approval, and the app, chat and run that the call belongs to. */
export function OriginLine({ origin }: { origin: ApprovalOrigin }) {
  const { appId, appName, sessionId, sessionName, run, onBehalfOf } = origin;
  const link = (href: string, text: string) => (
    <Link href={href} className="link">
      {text}
    </Link>
  );
  // An approver can't open another person's chat or run.
  const ownLink = (href: string, text: string) => (onBehalfOf ? text : link(href, text));
  const facts: Record<string, ReactNode> = {
    "Asked by": askerOf(origin),
    ...(onBehalfOf && { For: onBehalfOf }),
    ...(appId && { App: link(`/apps/${appId}`, appName ?? appId) }),
    ...(sessionId && !onBehalfOf && { Chat: link(`/sessions/${sessionId}`, sessionName || "Untitled chat") }),
    ...(run && { Run: ownLink(`/runs/${run.id}`, run.name) }),
  };
  return (
    <dl className="flex flex-wrap gap-x-4 text-xs leading-5">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name} className="flex min-w-0 gap-1.5">
          <dt className="shrink-0 text-muted">{name}</dt>
          <dd className="max-w-72 truncate">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function askerOf({ by, client, agentId }: ApprovalOrigin): string {
  switch (by.type) {
    case "agent":
      return client ? `${clientName(client)} (outside agent)` : `Agent ${agentId}`;
    case "hook":
      return `Hook ${by.hookId}`;
    case "step":
      return `Pipeline step ${by.stepId}`;
    case "channel":
      return `Channel ${by.provider}`;
    case "setup":
      return "The app's set-up";
  }
}
