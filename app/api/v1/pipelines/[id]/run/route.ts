import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { runSavedPipeline } from "@/lib/services/pipelines/pipelines";

export const POST = route({ params }, ({ actor, params }) => runSavedPipeline(actor, params.id));
