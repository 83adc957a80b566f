"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { approvalDecision, decideApproval } from "@/lib/services/inbox/approvals";
import { markRead, readMark } from "@/lib/services/inbox/inbox";

const decision = approvalDecision.extend({ id: z.string() });

export const decideApprovalAction = serverAction(decision, (actor, input) => decideApproval(actor, input.id, input));
export const markReadAction = serverAction(readMark, markRead);
