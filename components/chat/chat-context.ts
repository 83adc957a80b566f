import { requiredContext } from "@/components/ui/required-context";

interface ChatContextValue {
  sessionId: string;
  appId: string;
  /** Loads the full versions of events that were truncated because of their size. */
  loadWhole(seqs: number[]): Promise<unknown>;
}

export const [ChatContext, useChatContext] = requiredContext<ChatContextValue>("Conversation");
