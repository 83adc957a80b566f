import { createContext, use } from "react";

interface ChatContextValue {
  sessionId: string;
  appId: string;
  /** Loads the full versions of events that were truncated because of their size. */
  loadWhole(seqs: number[]): Promise<unknown>;
}

export const ChatContext = createContext<ChatContextValue | undefined>(undefined);

export function useChatContext(): ChatContextValue {
  const value = use(ChatContext);
  if (!value) throw new Error("Parts of a transcript belong inside a Conversation.");
  return value;
}
