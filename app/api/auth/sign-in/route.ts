import { withCookies } from "@/app/api/cookie-responses";
import { readJson } from "@/app/api/read-body";
import { openRoute } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { requireSameOrigin } from "@/app/same-origin";
import { limits } from "@/lib/core/limits";
import { signIn, signInForm } from "@/lib/services/accounts/passwords";

export const POST = openRoute(async (request) => {
  requireSameOrigin(request);
  const form = parseInput(signInForm, await readJson(request, limits.requestBytes));
  // The nearest proxy added the last entry. With no header, Next puts the socket's address there.
  const client = request.headers.get("x-forwarded-for")?.split(",").at(-1)?.trim();
  return withCookies(await signIn(form, request.headers, client));
});
