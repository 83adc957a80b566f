import type { Chat, ChatSummary } from "@/app/api/responses";
import { useJson, usePagedJson } from "@/components/data/use-json";

/** Every query about the names and states of chats starts with this key. */
export const sessionsKey = ["sessions"];
export const chatsKey = [...sessionsKey, "list"];

/** Every query about one chat's files starts with this key. */
export const filesKey = (sessionId: string) => ["session-files", sessionId];

export const sessionPath = (sessionId: string) => `/api/v1/sessions/${sessionId}`;

export function useChat(sessionId: string, initialData?: Chat) {
  return useJson<Chat>([...sessionsKey, "one", sessionId], sessionPath(sessionId), { initialData });
}

export function useChats(search: string, page: number) {
  const query = new URLSearchParams({ search, page: String(page) });
  return usePagedJson<{ sessions: (ChatSummary & { activeAt: string })[]; hasMore: boolean }>(
    [...chatsKey, { search, page }],
    `/api/v1/sessions?${query}`,
    { refetchInterval: 5000 },
  );
}

export function titleOf({ name }: ChatSummary): string {
  return name || "New chat";
}
