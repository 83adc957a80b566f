import { eventParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { getEvent } from "@/lib/services/chats/events";

export const GET = route({ params: eventParams }, ({ actor, params }) => getEvent(actor, params.id, params.seq));
