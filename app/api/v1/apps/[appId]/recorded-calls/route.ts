import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { listRecordedCalls } from "@/lib/services/apps/recorded-calls";

export const GET = route({ params }, ({ actor, params }) => listRecordedCalls(actor, params.appId));
