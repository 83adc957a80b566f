import { z } from "zod";
import { field } from "@/lib/core/spec/field";
import { withSpellings } from "@/lib/core/spec/spelling";
import { allowPrivateHosts, hostList, seconds } from "./http";
import { declareModule, declareTool } from "./tool";
import { withoutEffect } from "./without-effect";

export const fetchPage = declareTool({
  id: "web.fetch",
  description: "Reads a web page as plain text.",
  risk: "low",
  effect: "none",
  input: z.object({
    url: field("URL", "An http or https address.", z.string().min(1)),
    max_length: field("Max length", "The most characters to give back.", z.int().positive().optional()),
    extract: field("Main part only", "Leaves out what is around the page's article.", z.boolean().default(false)),
    raw: field("Raw", "Gives the HTML itself.", z.boolean().default(false)),
  }),
  output: z.object({
    url: field("URL", "Where the redirects ended.", z.string()),
    title: field("Title", "The page's title, if it has one.", z.string()),
    content: field("Content", "The page's text.", z.string()),
    truncated: field("Cut", "Whether there was more.", z.boolean()),
  }),
});

export const web = declareModule({
  id: "web",
  needs: ["app", "fill"],
  description: "Reading web pages. Private addresses are closed unless the app names them.",
  config: withSpellings(
    z.object({
      max_content_length: field("Max length", "The most characters of a page.", z.int().positive().default(50_000)),
      fetch_timeout: field("Timeout", "Seconds for one page.", seconds.default(30)),
      user_agent: field("User agent", "What it calls itself.", z.string().default("Sluice")),
      allow_private_hosts: allowPrivateHosts,
      cache_ttl: withoutEffect("Cache", "every call fetches the page anew.", z.number()),
    }),
    { unsupported: ["search_backend", "search_fallback"] },
  ),
  constraints: z.object({
    allowed_domains: field(
      "Allowed domains",
      "The only hosts that it reaches. One that is written out in full may be private.",
      hostList.default([]),
    ),
    blocked_domains: field("Blocked domains", "Hosts that it never reaches.", hostList.default([])),
  }),
  tools: [fetchPage],
  unsupported: ["search", "extract", "download"],
});
