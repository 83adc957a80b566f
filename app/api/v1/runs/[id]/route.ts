import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { getRun } from "@/lib/services/pipelines/runs";

export const GET = route({ params }, ({ actor, params }) => getRun(actor, params.id));
