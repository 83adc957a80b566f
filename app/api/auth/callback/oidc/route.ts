import { redirectWithCookies } from "@/app/api/cookie-responses";
import { openRoute } from "@/app/api/route-handler";
import { finishSingleSignOn } from "@/lib/services/accounts/sso/single-sign-on";

export const GET = openRoute(async (request) => {
  const { location, cookies } = await finishSingleSignOn(request);
  return redirectWithCookies(location, cookies);
});
