import { z } from "zod";
import { packParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { getPackVersion } from "@/lib/services/packs/packs";

const params = packParams.extend({ version: z.coerce.number().pipe(z.int32().positive()) });

export const GET = route({ params }, ({ actor, params }) => getPackVersion(actor, params.name, params.version));
