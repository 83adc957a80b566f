import { fetchPage, web } from "@/lib/core/catalog/web";
import { SluiceError } from "@/lib/core/errors";
import { implementModule, implementTool } from "@/lib/modules/module";
import { isHostInAppFile } from "@/lib/modules/net/host-in-app-file";
import { bodyText, failureCodeOf, sendHttp, withTimeout } from "@/lib/modules/net/http-request";
import { firstTagsOf, htmlToText, titleOf } from "@/lib/modules/net/page-text";

export const implementation = implementModule(web, {
  tools: [
    implementTool(web, fetchPage, async ({ url, max_length = Infinity, extract, raw }, context) => {
      const { config, constraints } = context;
      const answer = await withTimeout(
        { seconds: config.fetch_timeout, signal: context.signal, of: "The site" },
        (signal) =>
          sendHttp({
            ...{ url, signal, method: "GET", follow: true, headers: [{ "user-agent": config.user_agent }] },
            hostPolicy: {
              allowed: constraints.allowed_domains,
              blocked: constraints.blocked_domains,
              allowsPrivate: (target) => config.allow_private_hosts || isHostInAppFile(target, context),
            },
          }),
      );
      const { ok, status } = answer;
      if (!ok) throw new SluiceError(failureCodeOf(status), `The site answered with status ${status}.`);
      const type = answer.headers["content-type"] ?? "text/plain";
      if (!/^text\/|[/+](json|xml|yaml|javascript)\b/i.test(type)) {
        throw new SluiceError("invalid", `That is ${type}, not text. Save it with http.download.`);
      }

      const source = bodyText(answer);
      const isHtml = /html/i.test(type);
      const converts = isHtml && !raw;
      const part = converts ? firstTagsOf(source) : source;
      const text = converts ? htmlToText(part, answer.url, extract) : part;
      const content = text.slice(0, Math.min(max_length, config.max_content_length)).toWellFormed();
      return {
        data: {
          url: answer.url,
          title: isHtml ? titleOf(source) : "",
          content,
          truncated: content.length < text.length || part.length < source.length,
        },
      };
    }),
  ],
});
