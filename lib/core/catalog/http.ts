import { z } from "zod";
import { anyValue, field } from "@/lib/core/spec/field";
import { typedTextOf } from "@/lib/core/spec/reader/tree";
import { withSpellings } from "@/lib/core/spec/spelling";
import { declareModule, declareTool, type Risk } from "./tool";

const headerValue = withSpellings(z.union([z.string(), z.number(), z.boolean()]), {
  reshape: (tree) => (tree.type === "scalar" ? { ...tree, value: typedTextOf(tree) ?? tree.value } : tree),
});
export const headerMap = z.record(z.string(), headerValue);
export const seconds = z.number().positive().max(3600);
export const hostList = z.array(z.string().min(1));
export const allowPrivateHosts = field(
  "Allow private hosts",
  "Opens every loopback, private and link-local address.",
  z.boolean().default(false),
);

const target = {
  url: field("URL", "An http or https address.", z.string().min(1)),
  headers: field("Headers", "Sent with the request.", headerMap.default({})),
  auth: field("Authorization", "The name of one of the app's credentials, or `Bearer TOKEN`.", z.string().optional()),
  timeout: field("Timeout", "Seconds for the whole exchange; the module's unless set.", seconds.optional()),
};
const body = field("Body", "Text is sent as it is, and anything else as JSON.", anyValue.optional());
const path = field("Path", "A file in the working directory.", z.string().min(1));
const status = field("Status", "The HTTP status.", z.int());

const response = z.object({
  status,
  ok: field("OK", "Whether the status is in the 200s.", z.boolean()),
  body: field("Body", "As text.", z.string()),
  json: field("JSON", "The body parsed, or null if it isn't JSON.", anyValue),
  content_type: field("Content type", "As the server gave it.", z.string()),
  headers: field("Headers", "With their names in small letters.", z.record(z.string(), z.string())),
  url: field("URL", "Where the redirects ended.", z.string()),
});

const methods = { GET: "low", HEAD: "low", POST: "medium", PUT: "medium", PATCH: "medium", DELETE: "high" } as const;

export const methodTools = Object.entries<Risk>(methods).map(([method, risk]) => ({
  method,
  tool: declareTool({
    id: `http.${method.toLowerCase()}`,
    description: `Sends a ${method} request.`,
    risk,
    effect: risk === "low" ? "none" : "outside",
    input: z.object(risk === "low" ? target : { ...target, body }),
    paramAliases: { json: "body", json_body: "body" },
    output: response,
  }),
}));

export const request = declareTool({
  id: "http.request",
  description: "Sends a request with any method.",
  risk: "high",
  effect: "outside",
  input: z.object({
    method: field(
      "Method",
      "Such as `OPTIONS`.",
      z
        .string()
        .regex(/^[a-z]+$/i)
        .default("GET"),
    ),
    ...target,
    body,
  }),
  paramAliases: { json: "body", json_body: "body" },
  output: response,
});

export const download = declareTool({
  id: "http.download",
  description: "Saves what a URL serves as a file.",
  risk: "medium",
  effect: "outside",
  input: z.object({ ...target, path }),
  paramRoles: { path: "write" },
  output: z.object({ path, bytes: field("Bytes", "The file's size.", z.int()), status }),
});

export const upload = declareTool({
  id: "http.upload",
  description: "Posts a file as a multipart form.",
  risk: "medium",
  effect: "outside",
  input: z.object({ ...target, path, field: field("Field", "The form field's name.", z.string().default("file")) }),
  paramRoles: { path: "read" },
  output: response,
});

const credential = z.object({
  type: field("Type", "How it is sent.", z.enum(["bearer", "basic", "api_key"])),
  token: field("Token", "For `bearer` and `api_key`.", z.string().default("")),
  username: field("User", "For `basic`.", z.string().default("")),
  password: field("Password", "For `basic`.", z.string().default("")),
  header: field("Header", "For `api_key`.", z.string().default("X-API-Key")),
});

const hosts = {
  allowed_hosts: field(
    "Allowed hosts",
    "The only hosts that it reaches. One that is written out in full may be private.",
    hostList.default([]),
  ),
  blocked_hosts: field("Blocked hosts", "Hosts that it never reaches.", hostList.default([])),
};

export const http = declareModule({
  id: "http",
  needs: ["app", "fill"],
  description: "HTTP requests. Private addresses are closed unless the app names them.",
  config: z.object({
    timeout: field("Timeout", "Seconds for one exchange.", seconds.default(30)),
    ...hosts,
    allow_private_hosts: allowPrivateHosts,
    default_headers: field("Default headers", "Sent with every request.", headerMap.default({})),
    credentials: field("Credentials", "By the name that `auth` gives.", z.record(z.string(), credential).default({})),
  }),
  constraints: z.object(hosts),
  tools: [...methodTools.map(({ tool }) => tool), request, download, upload],
  unsupported: ["json_api", "fetch_page", "download_status", "download_cancel", "download_list"],
});
