import type { Chat, ChatSummary, ListedChat } from "@/app/api/responses";
import { useJson, useList } from "@/components/data/use-json";

/** Every query about the names and states of chats starts with this key. */
export const sessionsKey = ["sessions"];
export const chatsKey = [...sessionsKey, "list"];

/** Every query about one chat's files starts with this key. */
export const filesKey = (sessionId: string) => ["session-files", sessionId];

export const sessionPath = (sessionId: string) => `/api/v1/sessions/${sessionId}`;

export function useChat(sessionId: string, initialData?: Chat) {
  return useJson<Chat>(sessionsKey, sessionPath(sessionId), { initialData });
}

export function useChats(search: string, page: number) {
  return useList<{ sessions: ListedChat[] }>(chatsKey, "/api/v1/sessions", { search, page }, { refetchInterval: 5000 });
}

export function titleOf({ name }: ChatSummary): string {
  return name || "Untitled chat";
}
