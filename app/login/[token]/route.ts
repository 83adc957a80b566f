import { z } from "zod";
import { redirectWithCookies } from "@/app/api/redirect";
import { openRoute } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { redeemLoginLink } from "@/lib/services/accounts/auth";

export const GET = openRoute(async (request, { params }) => {
  const { token } = parseInput(z.object({ token: z.string() }), await params);
  const cookies = await redeemLoginLink(token, request.headers);
  return redirectWithCookies(cookies ? "/" : "/login?link=spent", cookies);
});

/** Next would otherwise answer HEAD by running GET, and a link checker would spend the link. */
export const HEAD = openRoute(() => new Response());
