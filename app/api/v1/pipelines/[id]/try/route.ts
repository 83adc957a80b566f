import { z } from "zod";
import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { stepToTry, trySavedStep } from "@/lib/services/pipelines/try-step";

const body = stepToTry.extend({ text: z.string().optional() });

export const POST = route({ params, body }, ({ actor, params, body }) => trySavedStep(actor, params.id, body));
