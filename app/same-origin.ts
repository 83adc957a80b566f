import { SluiceError } from "@/lib/core/errors";
import { settings } from "@/lib/host/settings";

/** Refuses a cross-origin request that uses or sets the cookie. `SameSite` alone ignores ports and subdomains. */
export function requireSameOrigin({ headers, method }: Pick<Request, "headers" | "method">): void {
  if (isOwnOrigin(headers.get("origin"), headers) && !isEmbeddedElsewhere(headers, method)) return;
  throw new SluiceError("forbidden", "Another site can't act with your sign-in. Send an API token instead.");
}

/** Browsers send `Origin` with every write, and with every read whose answer a script could see. */
function isOwnOrigin(origin: string | null, headers: Headers): boolean {
  if (origin === null || origin === settings().publicUrl) return true;
  return URL.canParse(origin) && new URL(origin).host === headers.get("host");
}

/** An image or a script on another site's page comes with no `Origin`. A link that a person follows is allowed. */
function isEmbeddedElsewhere(headers: Headers, method: string): boolean {
  const isLink = method === "GET" && headers.get("sec-fetch-dest") === "document";
  return !isLink && ["cross-site", "same-site"].includes(headers.get("sec-fetch-site") ?? "");
}
