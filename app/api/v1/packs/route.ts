import { route } from "@/app/api/route-handler";
import { listPacks, packsQuery } from "@/lib/services/packs/packs";

export const GET = route({ query: packsQuery }, ({ actor, query }) => listPacks(actor, query));
