import { route } from "@/app/api/route-handler";
import { markRead, readMark } from "@/lib/services/inbox/inbox";

export const POST = route({ body: readMark }, ({ actor, body }) => markRead(actor, body));
