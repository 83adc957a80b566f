import type { Inbox } from "@/app/api/responses";
import { useJson, useList, usePagedJson } from "@/components/data/use-json";
import type { PendingApproval } from "@/lib/core/events/pending-approval";

/** Every query about notifications or approvals starts with this key. */
export const inboxKey = ["inbox"];

export function useInbox(page = 1) {
  return usePagedJson<Inbox>(inboxKey, `/api/v1/inbox?page=${page}`);
}

export function useApprovals(page = 1) {
  return useList<{ approvals: PendingApproval[] }>(inboxKey, "/api/v1/approvals", { page });
}

/** Undefined while it loads, and once it has been answered. */
export function useApproval(id: string): PendingApproval | undefined {
  const { data } = useJson<{ approvals: PendingApproval[] }>(inboxKey, `/api/v1/approvals?id=${id}`);
  return data?.approvals[0];
}
