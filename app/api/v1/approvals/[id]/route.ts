import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { approvalDecision, decideApproval } from "@/lib/services/inbox/approvals";

export const POST = route({ params, body: approvalDecision }, ({ actor, params, body }) =>
  decideApproval(actor, params.id, body),
);
