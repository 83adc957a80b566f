import { route } from "@/app/api/route-handler";
import { getStreamStatus } from "@/lib/services/audit/stream-status";

export const GET = route({}, ({ actor }) => getStreamStatus(actor));
