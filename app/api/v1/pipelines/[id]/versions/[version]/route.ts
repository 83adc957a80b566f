import { z } from "zod";
import { idParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { getPipelineVersion } from "@/lib/services/pipelines/pipelines";

const params = idParams.extend({ version: z.coerce.number().pipe(z.int32().min(1)) });

export const GET = route({ params }, ({ actor, params }) => getPipelineVersion(actor, params.id, params.version));
