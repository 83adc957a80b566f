import { orNotFound, requireActor } from "@/app/page-guard";
import { ChatScreen } from "@/components/chat/chat-screen";
import { getSession } from "@/lib/services/chats/sessions";

export const metadata = { title: "Chat" };

export default async function ChatPage({ params }: { params: Promise<{ id: string }> }) {
  const chat = await orNotFound(getSession(await requireActor(), (await params).id));
  return <ChatScreen key={chat.id} initial={chat} />;
}
