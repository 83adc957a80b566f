import { useJson, usePagedJson } from "@/components/data/use-json";
import type { Attachment } from "@/lib/core/attachment";
import type { PendingApproval } from "@/lib/core/events/pending-approval";

export interface Notification {
  id: string;
  sessionId: string | null;
  runId: string | null;
  attachment: Attachment | null;
  title: string;
  message: string;
  level: "info" | "warning" | "error";
  tag: string | null;
  createdAt: string;
  readAt: string | null;
}

interface Inbox {
  notifications: Notification[];
  hasMore: boolean;
  unread: number;
  pendingApprovals: number;
}

/** Every query about notifications or approvals starts with this key. */
export const inboxKey = ["inbox"];

export function useInbox(page = 1) {
  return usePagedJson<Inbox>([...inboxKey, "notifications", page], `/api/v1/inbox?page=${page}`);
}

export function useApprovals(page = 1) {
  return usePagedJson<{ approvals: PendingApproval[]; hasMore: boolean }>(
    [...inboxKey, "approvals", page],
    `/api/v1/approvals?page=${page}`,
  );
}

/** Undefined while it loads, and once it has been answered. */
export function useApproval(id: string): PendingApproval | undefined {
  const { data } = useJson<{ approvals: PendingApproval[] }>(
    [...inboxKey, "approval", id],
    `/api/v1/approvals?id=${id}`,
  );
  return data?.approvals[0];
}
