/** Carries the return path from the sign-in page to a link from `sluice login` that is opened in the same browser. */
export const returnPathCookie = "sluice_return_path";

/** The address of the sign-in page for someone who wants to get to `path`. */
export function signInPath(path: string | null): string {
  const next = returnPathOf(path);
  return next === "/" ? "/login" : `/login?${new URLSearchParams({ next })}`;
}

/**
 * Where to go after signing in. Anyone can write `wanted`, so all but a path on this server gives `/`. So does a path
 * under `/login`, since it could sign the browser in as someone else.
 */
export function returnPathOf(wanted: unknown): string {
  const origin = "http://sluice.invalid";
  const url = typeof wanted === "string" && wanted.startsWith("/") ? URL.parse(wanted, origin) : null;
  // `/.//host` is on this origin, but its path, `//host`, names another when it is used as an address.
  if (url?.origin !== origin || /^\/(\/|login(\/|$))/.test(url.pathname)) return "/";
  return url.pathname + url.search + url.hash;
}
