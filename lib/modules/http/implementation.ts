import path from "node:path";
import { FormData } from "undici";
import { download, http, methodTools, request, upload } from "@/lib/core/catalog/http";
import { SluiceError } from "@/lib/core/errors";
import { asText, type Json, parseJson } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import { confine } from "@/lib/modules/files/confine";
import { overwrite, withFile } from "@/lib/modules/files/disk";
import { implementModule, implementTool, type ToolContext } from "@/lib/modules/module";
import { isHostInAppFile } from "@/lib/modules/net/host-in-app-file";
import {
  basicAuth,
  bodyText,
  failureCodeOf,
  type HttpResponse,
  sendHttp,
  withTimeout,
} from "@/lib/modules/net/http-request";
import { requireWorkdir } from "@/lib/modules/workdir";

type Context = ToolContext<typeof http>;
type Params = ReturnType<typeof request.input.parse>;
type Call = Omit<Params, "body"> & { body?: Json | FormData; maxBytes?: number };

function send({ url, method, headers, body, auth, timeout, maxBytes }: Call, context: Context): Promise<HttpResponse> {
  const { config, constraints, idempotencyKey } = context;
  const reads = method === "GET" || method === "HEAD";
  if (reads && body !== undefined) throw new SluiceError("invalid", `A ${method} request has no body. Leave it out.`);
  const isJson = body !== undefined && typeof body !== "string" && !(body instanceof FormData);

  return withTimeout({ seconds: timeout ?? config.timeout, signal: context.signal, of: "The server" }, (signal) =>
    sendHttp({
      ...{ url, method, signal, maxBytes, follow: true },
      body: body === undefined || body instanceof FormData ? body : asText(body),
      headers: [
        reads ? {} : { "idempotency-key": idempotencyKey },
        isJson ? { "content-type": "application/json" } : {},
        config.default_headers,
        headers,
        auth ? authorization(auth, context) : {},
      ],
      hostPolicy: {
        allowed: [...config.allowed_hosts, ...constraints.allowed_hosts],
        blocked: [...config.blocked_hosts, ...constraints.blocked_hosts],
        allowsPrivate: (target) => config.allow_private_hosts || isHostInAppFile(target, context),
      },
    }),
  );
}

function authorization(auth: string, { config: { credentials } }: Context): Record<string, string> {
  if (/^(bearer|basic) /i.test(auth)) return { authorization: auth };
  const credential = Object.hasOwn(credentials, auth) ? credentials[auth] : undefined;
  if (!credential) {
    const names = Object.keys(credentials).join(", ") || "none";
    throw new SluiceError(
      "not_set_up",
      `auth is "Bearer TOKEN" or a name in http.config.credentials, which has: ${names}.`,
    );
  }
  const { type, token, header, username, password } = credential;
  if (type === "api_key") return { [header]: token };
  return { authorization: type === "bearer" ? `Bearer ${token}` : basicAuth(username, password) };
}

function resultOf(answer: HttpResponse) {
  const { url, status, ok, headers } = answer;
  const body = bodyText(answer);
  const data = {
    status,
    ok,
    body,
    json: parseJson(body) ?? null,
    content_type: headers["content-type"] ?? "",
    headers,
    url,
  };
  if (ok) return { data };
  const isTemporary = failureCodeOf(status) === "unavailable";
  return { data, error: `The server answered with status ${status}.`, metadata: { passing: isTemporary } };
}

function fileOf(name: string, { session }: Context): Promise<string> {
  return confine(requireWorkdir(session), name);
}

export const implementation = implementModule(http, {
  tools: [
    ...methodTools.map(({ method, tool }) =>
      implementTool(http, tool, async (params, context) => resultOf(await send({ ...params, method }, context))),
    ),

    implementTool(http, request, async (params, context) =>
      resultOf(await send({ ...params, method: params.method.toUpperCase() }, context)),
    ),

    implementTool(http, download, async (params, context) => {
      const file = await fileOf(params.path, context);
      const { ok, status, bytes } = await send(
        { ...params, method: "GET", maxBytes: limits.workspaceFileBytes },
        context,
      );
      if (!ok) {
        throw new SluiceError(
          failureCodeOf(status),
          `The server answered with status ${status}, so nothing was saved.`,
        );
      }
      await withFile(file, "write", (handle) => overwrite(handle, bytes));
      return { data: { path: params.path, bytes: bytes.length, status } };
    }),

    implementTool(http, upload, async (params, context) => {
      const bytes = await withFile(await fileOf(params.path, context), "read", (handle, size) => {
        if (size <= limits.workspaceFileBytes) return handle.readFile();
        throw new SluiceError("too_large", `The file is over the limit of ${formatBytes(limits.workspaceFileBytes)}.`);
      });
      const body = new FormData();
      body.set(params.field, new Blob([bytes]), path.basename(params.path));
      return resultOf(await send({ ...params, method: "POST", body }, context));
    }),
  ],
});
