/** An empty response that signs the browser in. */
export function withCookies(cookies: string[]): Response {
  return Response.json({}, { headers: cookieHeaders(cookies) });
}

/** `path` stays relative, so that the browser keeps to the host name that holds its cookies. */
export function redirectWithCookies(path: string, cookies: string[] = []): Response {
  return new Response(null, { status: 303, headers: [["location", path], ...cookieHeaders(cookies)] });
}

function cookieHeaders(cookies: string[]): [string, string][] {
  return [["cache-control", "no-store"], ...cookies.map((cookie): [string, string] => ["set-cookie", cookie])];
}
