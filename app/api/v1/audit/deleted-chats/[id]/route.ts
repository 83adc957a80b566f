import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { eraseKeptEntries } from "@/lib/services/audit/deleted-chats";

export const DELETE = route({ params }, ({ actor, params }) => eraseKeptEntries(actor, params.id));
