import { idParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listFiles } from "@/lib/services/chats/files";

export const GET = route({ params: idParams }, ({ actor, params }) => listFiles(actor, params.id));
