import { route } from "@/app/api/route-handler";
import { listTeam } from "@/lib/services/accounts/team";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ query: pageQuery }, ({ actor, query }) => listTeam(actor, query));
