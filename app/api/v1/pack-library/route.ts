import { z } from "zod";
import { route } from "@/app/api/route-handler";
import { getPackLibrary } from "@/lib/services/packs/packs";

const query = z.object({ use: z.string().default("").describe("Packs as an app lists them, with commas between.") });

export const GET = route({ query }, ({ actor, query }) => getPackLibrary(actor, query.use.split(",")));
