import { z } from "zod";
import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { limits } from "@/lib/core/limits";
import { deleteSchedule, editSchedule, getSchedule } from "@/lib/services/pipelines/schedules";

export const GET = route({ params }, ({ actor, params }) => getSchedule(actor, params.id));

export const PUT = route(
  { params, body: z.string(), bodyAs: "text", maxBytes: limits.fileBytes },
  ({ actor, params, body }) => editSchedule(actor, params.id, body),
);

export const DELETE = route({ params }, ({ actor, params }) => deleteSchedule(actor, params.id));
