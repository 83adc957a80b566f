import { route } from "@/app/api/route-handler";
import { listDeletedChats } from "@/lib/services/audit/deleted-chats";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ query: pageQuery }, ({ actor, query }) => listDeletedChats(actor, query));
