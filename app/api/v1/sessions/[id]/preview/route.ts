import { idParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { readPreview } from "@/lib/services/chats/files";

export const GET = route({ params: idParams }, ({ actor, params }) => readPreview(actor, params.id));
