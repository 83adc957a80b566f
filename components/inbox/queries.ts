import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { fetchJson } from "@/components/data/fetch-json";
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
  return useQuery({
    queryKey: [...inboxKey, "notifications", page],
    queryFn: () => fetchJson<Inbox>(`/api/v1/inbox?page=${page}`),
    placeholderData: keepPreviousData,
  });
}

export function useApprovals(page = 1) {
  return useQuery({
    queryKey: [...inboxKey, "approvals", page],
    queryFn: () => fetchJson<{ approvals: PendingApproval[]; hasMore: boolean }>(`/api/v1/approvals?page=${page}`),
    placeholderData: keepPreviousData,
  });
}

/** Undefined while it loads, and once it has been answered. */
export function useApproval(id: string): PendingApproval | undefined {
  return useQuery({
    queryKey: [...inboxKey, "approval", id],
    queryFn: () => fetchJson<{ approvals: PendingApproval[] }>(`/api/v1/approvals?id=${id}`),
  }).data?.approvals[0];
}
