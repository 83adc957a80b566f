import { z } from "zod";
import { route } from "@/app/api/route-handler";
import { getAppVersion } from "@/lib/services/apps/apps";

const params = z.object({ appId: z.string(), version: z.coerce.number().pipe(z.int32().positive()) });

export const GET = route({ params }, ({ actor, params }) => getAppVersion(actor, params.appId, params.version));
