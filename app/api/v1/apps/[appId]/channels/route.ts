import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listChannels } from "@/lib/services/channels/channels";

export const GET = route({ params }, ({ actor, params }) => listChannels(actor, params.appId));
