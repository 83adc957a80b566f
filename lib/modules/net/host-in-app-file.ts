import { isSluiceError } from "@/lib/core/errors";
import { type Json, mapStrings } from "@/lib/core/json";
import { isLateBound } from "@/lib/core/template/late-bound";
import { parseTemplate } from "@/lib/core/template/parse";
import type { ToolContext } from "@/lib/modules/module";

/** Whether a hook or a step makes the call, to a host and port that the app file writes out in a `url` of theirs. */
export async function isHostInAppFile(
  url: URL,
  { app, byAuthor, fill }: Pick<ToolContext, "app" | "byAuthor" | "fill">,
) {
  if (!byAuthor) return false;
  const templates: string[] = [];
  mapStrings(app as Json, (text, path) => {
    const isParameter = path.at(-1) === "url" && ["params", "map", "extra"].includes(String(path.at(-2)));
    return isParameter && templates.push(text);
  });

  for (const template of templates) {
    const parts = parseTemplate(template);
    const firstValue = parts.findIndex(
      (part) => typeof part !== "string" && !part.terms.slice(0, 1).every(isLateBound),
    );
    const start = parts.slice(0, firstValue < 0 ? undefined : firstValue);
    const fixed = await fill(start.map((part) => (typeof part === "string" ? part : part.source)).join("")).catch(
      (error) => (isSluiceError(error) ? "" : Promise.reject(error)),
    );
    // A value that comes before the path could still change the host.
    const hostIsWhole = firstValue < 0 || /^https?:\/\/[^/?#]+[/?#]/i.test(fixed);
    if (hostIsWhole && URL.parse(fixed)?.origin === url.origin) return true;
  }
  return false;
}
