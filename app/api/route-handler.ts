import type { z } from "zod";
import { failureOf, parseInput } from "@/app/failure";
import { type Diagnostic, SluiceError, statusOfError } from "@/lib/core/errors";
import { jsonText } from "@/lib/core/json";
import { limits } from "@/lib/core/limits";
import type { Actor } from "@/lib/services/accounts/actor";
import { authenticate } from "./authenticate";
import { appParams } from "./id-params";
import { readJson, readText } from "./read-body";

interface RouteShape<Params, Query, Body> {
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  /** Without one, the body is left unread. */
  body?: z.ZodType<Body>;
  /** JSON, unless this says that the body is plain text. */
  bodyAs?: "text";
  maxBytes?: number;
  /** The error message for a body over `maxBytes`, for a route whose documented limit is a different one. */
  tooLarge?: string;
  /** Also accepts a token that is limited to connecting outside agents to the app in the URL. */
  takesAppToken?: boolean;
}

interface RouteInput<Params, Query, Body> {
  actor: Actor;
  params: Params;
  query: Query;
  body: Body;
  request: Request;
}

type NextContext = { params: Promise<unknown> };

export interface RouteHandler {
  (request: Request, context: NextContext): Promise<Response>;
  /** What the OpenAPI document is made from. An open route has none. */
  shape?: RouteShape<unknown, unknown, unknown>;
}

/** A route for a signed-in caller. `handle` returns a `Response`, or a value to send as JSON with status 200. */
export function route<Params = undefined, Query = undefined, Body = undefined>(
  shape: RouteShape<Params, Query, Body>,
  handle: (input: RouteInput<Params, Query, Body>) => unknown,
): RouteHandler {
  const handler = openRoute(async (request, context) => {
    const appId = shape.takesAppToken ? parseInput(appParams, await context.params).appId : undefined;
    const actor = await authenticate(request, appId);
    const read = shape.bodyAs === "text" ? readText : readJson;
    const input = {
      actor,
      request,
      params: shape.params && parseInput(shape.params, await context.params),
      query: shape.query && parseInput(shape.query, Object.fromEntries(new URL(request.url).searchParams)),
      body:
        shape.body &&
        parseInput(shape.body, await read(request, shape.maxBytes ?? limits.requestBytes, shape.tooLarge)),
    };
    return handle(input as RouteInput<Params, Query, Body>);
  });
  return Object.assign(handler, { shape });
}

/** Like `route`, but with no authentication or parsing, for a route that is public or checks a secret of its own. */
export function openRoute(handle: (request: Request, context: NextContext) => unknown): RouteHandler {
  return async (request, context) => {
    try {
      // Postgres refuses NUL in any text, so no name or filter can hold one.
      if (request.url.includes("%00")) throw new SluiceError("invalid", "Remove the NUL character from the address.");
      const answer = await handle(request, context);
      if (answer instanceof Response) return answer;
      const { headers, body } = jsonMessage(answer ?? {});
      return new Response(body, { headers });
    } catch (error) {
      return errorResponse(error);
    }
  };
}

/** The headers and body of a JSON response. Given the length, Next skips compressing a short one. */
export function jsonMessage(value: unknown) {
  const body = Buffer.from(jsonText(value));
  const headers = {
    "content-type": "application/json",
    "content-length": `${body.length}`,
    "cache-control": "no-store",
  };
  return { headers, body };
}

export async function errorResponse(thrown: unknown): Promise<Response> {
  const error = await failureOf(thrown);
  const status = error.code === "internal" ? 500 : statusOfError[error.code];
  const whole: Diagnostic = { severity: "error", message: error.message, path: "", line: 1, column: 1 };
  const diagnostics = status === 422 ? (error.diagnostics ?? [whole]) : undefined;
  const headers = status === 401 ? { "www-authenticate": "Bearer" } : undefined;
  // Diagnostics belong to the error, and are repeated at the top level, where a successful save has them.
  return Response.json({ error: { ...error, diagnostics }, diagnostics }, { status, headers });
}
