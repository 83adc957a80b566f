import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { rerun, rerunOptions } from "@/lib/services/pipelines/rerun";

export const POST = route({ params, body: rerunOptions }, ({ actor, params, body }) => rerun(actor, params.id, body));
