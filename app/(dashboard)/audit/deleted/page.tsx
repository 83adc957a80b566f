import { requireAdminActor } from "@/app/page-guard";
import { DeletedChats } from "@/components/audit/deleted-chats";

export const metadata = { title: "Deleted chats" };

export default async function DeletedChatsPage() {
  await requireAdminActor();
  return <DeletedChats />;
}
