import { type NextRequest, NextResponse } from "next/server";
import { limits } from "@/lib/core/limits";
import { returnPathCookie, returnPathOf } from "@/lib/core/return-path";

/**
 * Gives every page a content security policy. Next finds the nonce in the request's copy, and marks its scripts. It
 * also passes on the address that was asked for, which a page can't read otherwise, so that sign-in can return to it.
 */
export function proxy(request: NextRequest): NextResponse {
  const nonce = btoa(crypto.randomUUID());
  const policy = [
    "default-src 'self'",
    // React's development build rebuilds the server's stack traces with eval.
    `script-src 'self' 'nonce-${nonce}'${process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : ""}`,
    // Monaco, the canvas and the menus all place things with inline styles.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");

  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  headers.set("x-nonce", nonce);
  const { pathname, search, searchParams } = request.nextUrl;
  headers.set("x-path", pathname + search);
  const response = NextResponse.next({ request: { headers }, headers: { "content-security-policy": policy } });

  if (pathname === "/login" && searchParams.has("next")) {
    const cookie = { path: "/login", httpOnly: true, sameSite: "lax", maxAge: limits.loginLinkMinutes * 60 } as const;
    response.cookies.set(returnPathCookie, returnPathOf(searchParams.get("next")), cookie);
  }
  return response;
}

/** Matches pages only, because Next buffers the whole body of any request that passes through the proxy. */
export const config = {
  matcher: [{ source: "/((?!api/|mcp/|_next/static/|monaco/).*)", missing: [{ type: "header", key: "next-action" }] }],
};
