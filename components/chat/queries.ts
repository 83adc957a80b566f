import { useJson, usePagedJson } from "@/components/data/use-json";
import type { ClientKind, StreamStatus } from "@/lib/core/events/types";

export interface ChatSummary {
  id: string;
  name: string;
  appId: string;
  appName: string;
  status: StreamStatus;
  ended: boolean;
  /** It was read from an agent's transcript. */
  imported: boolean;
  /** Set where an outside agent drives it. */
  client: ClientKind | null;
}

export interface Chat extends ChatSummary {
  model: string | null;
  workdir: string | null;
  /** Set for a sub-agent's chat. */
  parentId: string | null;
  greeting: string | null;
  quickPrompts: { label?: string; message: string }[];
}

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
