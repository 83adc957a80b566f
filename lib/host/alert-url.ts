import { z } from "zod";

const address = z.email({ pattern: z.regexes.html5Email });

function isDestination(text: string): boolean {
  const url = URL.parse(text);
  if (url?.protocol !== "mailto:") return url !== null && /^https?:$/.test(url.protocol);
  return !url.search && url.pathname.split(",").every((each) => address.safeParse(each).success && !each.includes("%"));
}

/** `SLUICE_ALERT_URL`: a webhook, or mail addresses. */
export const alertUrl = z
  .string()
  .trim()
  .refine(isDestination, "must look like https://example.com/alerts or mailto:ops@example.com,dev@example.com")
  .refine(
    (url) => !/\/api\/v1\/(apps|pipelines)\/[^/]+\/inbound\b/.test(url),
    "must not be one of Sluice's inbound routes: work that an alert started could fail, and cause the next alert",
  );
