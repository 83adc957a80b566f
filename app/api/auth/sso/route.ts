import { redirectWithCookies } from "@/app/api/cookie-responses";
import { openRoute } from "@/app/api/route-handler";
import { startSingleSignOn } from "@/lib/services/accounts/sso/single-sign-on";

export const GET = openRoute(async (request) => {
  const { location, cookies } = await startSingleSignOn(request);
  return redirectWithCookies(location, cookies);
});
