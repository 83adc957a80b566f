import { idParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { cancelSession } from "@/lib/services/chats/sessions";

export const POST = route({ params: idParams }, ({ actor, params }) => cancelSession(actor, params.id));
