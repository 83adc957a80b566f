import { route } from "@/app/api/route-handler";
import { verifyAudit } from "@/lib/services/audit/verify";

export const GET = route({}, ({ actor }) => verifyAudit(actor));
