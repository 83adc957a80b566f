import { fileBody } from "@/app/api/file-body";
import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { deleteSchedule, editSchedule, getSchedule } from "@/lib/services/pipelines/schedules";

export const GET = route({ params }, ({ actor, params }) => getSchedule(actor, params.id));

export const PUT = route({ params, ...fileBody }, ({ actor, params, body }) => editSchedule(actor, params.id, body));

export const DELETE = route({ params }, ({ actor, params }) => deleteSchedule(actor, params.id));
