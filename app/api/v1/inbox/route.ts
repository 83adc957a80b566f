import { route } from "@/app/api/route-handler";
import { readInbox } from "@/lib/services/inbox/inbox";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ query: pageQuery }, ({ actor, query }) => readInbox(actor, query));
