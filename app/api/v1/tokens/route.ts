import { bearerOf } from "@/app/api/authenticate";
import { route } from "@/app/api/route-handler";
import { createToken, listTokens, newToken } from "@/lib/services/accounts/tokens";
import { pageQuery } from "@/lib/services/paging";

export const GET = route({ query: pageQuery }, ({ actor, query }) => listTokens(actor, query));

export const POST = route({ body: newToken }, async ({ actor, body, request }) =>
  Response.json(await createToken(actor, body, bearerOf(request.headers)), {
    status: 201,
    headers: { "cache-control": "no-store" },
  }),
);
