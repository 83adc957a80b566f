import { route } from "@/app/api/route-handler";
import { listApprovals } from "@/lib/services/inbox/approvals";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ query: pageQuery }, ({ actor, query }) => listApprovals(actor, query));
