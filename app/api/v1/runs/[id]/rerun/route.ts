import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { rerun } from "@/lib/services/pipelines/runs";

export const POST = route({ params }, ({ actor, params }) => rerun(actor, params.id));
