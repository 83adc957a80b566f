import { route } from "@/app/api/route-handler";
import { appsQuery, listApps } from "@/lib/services/apps/apps";

export const GET = route({ query: appsQuery }, ({ actor, query }) => listApps(actor, query));
