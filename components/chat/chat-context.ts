import { createContext, use } from "react";

interface ChatContextValue {
  sessionId: string;
  appId: string;
  /** Loads the whole of events that arrived clipped. */
  loadWhole(seqs: number[]): Promise<unknown>;
}

export const ChatContext = createContext<ChatContextValue | undefined>(undefined);

export function useChatContext(): ChatContextValue {
  const value = use(ChatContext);
  if (!value) throw new Error("Parts of a transcript belong inside a Conversation.");
  return value;
}
