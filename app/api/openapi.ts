import { z } from "zod";
import { statusOfError } from "@/lib/core/errors";
import manifest from "@/package.json";
import type { ListedRoute } from "./list-routes";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const diagnostic = z.object({
  severity: z.enum(["error", "warning"]),
  message: z.string(),
  path: z.string(),
  line: z.number(),
  column: z.number(),
});

const failure = z.object({
  error: z.object({
    code: z.enum([...Object.keys(statusOfError), "internal"]),
    message: z.string(),
    diagnostics: z.array(diagnostic).optional(),
  }),
});

/** An OpenAPI 3.1 document, made from the schemas with which the routes parse their requests. */
export function describeApi(routes: ListedRoute[], origin: string) {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Sluice", version: manifest.version, description: "docs/api.md describes the responses." },
    servers: [{ url: origin }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer", description: "From Settings → API tokens." } },
      responses: {
        Error: { description: "Why it failed.", content: { "application/json": { schema: inputOf(failure) } } },
      },
    },
  };
}

function operationOf({ method, path, handler: { shape } }: ListedRoute) {
  const words =
    path
      .replace(/^\/api(\/v1)?/, "")
      .replaceAll("{", "by-")
      .match(/[a-z\d]+/gi) ?? [];
  return {
    operationId: method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(""),
    tags: words.slice(0, 1),
    security: shape ? undefined : [],
    parameters: [...pathParameters(path, shape?.params), ...queryParameters(shape?.query)],
    requestBody: shape?.body && {
      // No body at all is read as `{}`.
      required: !shape.body.safeParse({}).success,
      content: { [shape.bodyAs === "text" ? "text/plain" : "application/json"]: { schema: inputOf(shape.body) } },
    },
    responses: { "2XX": { description: "It succeeded." }, default: { $ref: "#/components/responses/Error" } },
  };
}

function pathParameters(path: string, params?: z.ZodType) {
  const { properties = {} } = params ? inputOf(params) : {};
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => {
    const declared = properties[name];
    // Next hands the rest of a path over as a list, but the caller writes it as text.
    const schema = typeof declared === "object" && declared.type !== "array" ? declared : { type: "string" };
    return { name, in: "path", required: true, schema };
  });
}

function queryParameters(query?: z.ZodType) {
  const { properties = {}, required = [] } = query ? inputOf(query) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
}

function inputOf(declaration: z.ZodType): JsonSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(declaration, { io: "input", unrepresentable: "any" });
  return schema;
}
