import { withCookies } from "@/app/api/cookie-responses";
import { readJson } from "@/app/api/read-body";
import { openRoute } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { requireSameOrigin } from "@/app/same-origin";
import { limits } from "@/lib/core/limits";
import { joinForm, redeemPasswordLink } from "@/lib/services/accounts/password-links";

export const POST = openRoute(async (request) => {
  requireSameOrigin(request);
  const form = parseInput(joinForm, await readJson(request, limits.requestBytes));
  return withCookies(await redeemPasswordLink(form, request.headers));
});
