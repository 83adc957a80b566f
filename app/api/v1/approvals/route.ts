import { route } from "@/app/api/route-handler";
import { approvalsQuery, listApprovals } from "@/lib/services/inbox/approvals";

export const GET = route({ query: approvalsQuery }, ({ actor, query }) => listApprovals(actor, query));
