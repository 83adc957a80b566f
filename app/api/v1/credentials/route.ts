import { route } from "@/app/api/route-handler";
import { pageQuery } from "@/lib/services/paging";
import { listCredentials } from "@/lib/services/settings/credentials";

export const GET = route({ query: pageQuery }, ({ actor, query }) => listCredentials(actor, query));
