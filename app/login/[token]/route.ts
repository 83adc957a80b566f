import { NextRequest } from "next/server";
import { z } from "zod";
import { redirectWithCookies } from "@/app/api/cookie-responses";
import { openRoute } from "@/app/api/route-handler";
import { parseInput } from "@/app/failure";
import { returnPathCookie, returnPathOf } from "@/lib/core/return-path";
import { redeemLoginLink } from "@/lib/services/accounts/auth";

export const GET = openRoute(async (request, { params }) => {
  const { token } = parseInput(z.object({ token: z.string() }), await params);
  const cookies = await redeemLoginLink(token, request.headers);
  if (!cookies) return redirectWithCookies("/login?link=spent");

  const wanted = new NextRequest(request.url, { headers: request.headers }).cookies.get(returnPathCookie)?.value;
  return redirectWithCookies(returnPathOf(wanted), [...cookies, `${returnPathCookie}=; Path=/login; Max-Age=0`]);
});

/** Next would otherwise answer HEAD by running GET, and a link checker would use up the link. */
export const HEAD = openRoute(() => new Response());
