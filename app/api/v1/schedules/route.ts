import { route } from "@/app/api/route-handler";
import { pageQuery } from "@/lib/services/paging";
import { listSchedules } from "@/lib/services/pipelines/schedules";

export const GET = route({ query: pageQuery }, ({ actor, query }) => listSchedules(actor, query));
