import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { resumeSchedule } from "@/lib/services/pipelines/schedules";

export const POST = route({ params }, ({ actor, params }) => resumeSchedule(actor, params.id));
