import { requireActor } from "@/app/page-guard";
import { ChatList } from "@/components/chat/chat-list";
import { PickApp } from "@/components/chat/pick-app";
import { Page, PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Chats" };

export default async function ChatsPage() {
  await requireActor();
  return (
    <Page>
      <PageHeader
        title="Chats"
        description="A turn continues when you leave its page, and every chat keeps its whole record."
      >
        <PickApp />
      </PageHeader>
      <ChatList />
    </Page>
  );
}
