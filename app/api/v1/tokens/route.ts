import { route } from "@/app/api/route-handler";
import { listTokens } from "@/lib/services/accounts/tokens";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ query: pageQuery }, ({ actor, query }) => listTokens(actor, query));
