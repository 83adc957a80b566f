"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import { toast } from "sonner";
import { useLiveStream } from "@/components/data/use-live-stream";
import { Badge } from "@/components/ui/badge";
import { excerpt } from "@/lib/core/text";
import { inboxKey, useInbox } from "./queries";

const toastsAtOnce = 3;

/**
 * The number beside Inbox in the sidebar. Since it is on every page, it also keeps the inbox live and shows its toasts.
 */
export function InboxCount() {
  const client = useQueryClient();
  const router = useRouter();
  const { data } = useInbox();
  const refresh = () => client.invalidateQueries({ queryKey: inboxKey });
  useLiveStream({
    kind: "inbox",
    url: () => "/api/v1/inbox/stream",
    events: ["changed"],
    onMessage: refresh,
    poll: refresh,
  });

  const previous = useRef(data);
  useEffect(() => {
    const before = previous.current;
    previous.current = data;
    if (!before || !data) return;

    const action = { label: "Open", onClick: () => router.push("/inbox") };
    const fresh = data.notifications.filter(
      ({ id, readAt }) => !readAt && !before.notifications.some((old) => old.id === id),
    );
    for (const { id, level, title, message } of fresh.slice(0, toastsAtOnce).reverse()) {
      toast[level](excerpt(title), { id, description: excerpt(message, 240), action });
    }
    const showsApprovals = document.querySelector("[data-approval]") || location.pathname === "/inbox";
    if (data.pendingApprovals > before.pendingApprovals && !showsApprovals) {
      toast.warning("A call is waiting for your approval", { id: "approval", action });
    }
    if (data.pendingApprovals === 0) toast.dismiss("approval");
  }, [data, router]);

  const count = data ? data.unread + data.pendingApprovals : 0;
  if (count === 0) return null;
  return (
    <Badge tone={data?.pendingApprovals ? "warning" : "accent"} className="min-w-5 justify-center tabular-nums">
      {count > 99 ? "99+" : count}
    </Badge>
  );
}
