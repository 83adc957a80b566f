import { z } from "zod";
import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { getRun } from "@/lib/services/pipelines/runs";

const query = z.object({ preview: z.stringbool().default(false) });

export const GET = route({ params, query }, ({ actor, params, query }) => getRun(actor, params.id, query));
