import { appSchema } from "@/lib/core/spec/app";
import { brainSchema } from "@/lib/core/spec/brain";
import { describeFields, describeVariants } from "@/lib/core/spec/describe";
import { middlewareSchema, moduleMiddlewareSchema } from "@/lib/core/spec/middleware";
import { packFileSchema } from "@/lib/core/spec/pack/pack";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { code, fieldTable, page, type SeeAlso, variantSections } from "./markdown";

const pointers: Record<string, string> = {
  hooks: "See [Hooks and events](events.md).",
  middleware: "See [Middleware](middleware.md).",
  behavior: "See [Behaviour rules](behaviour.md).",
  brain: "See [Models](#models).",
  summary_brain: "See [Models](#models).",
  fallback: "It takes these same keys.",
};

const elsewhere: SeeAlso = (_, { key }) => pointers[key];

export function appPage(): string {
  return page("App file", [
    "Every key of an app's YAML. `[]` stands for an item of a list, and `NAME` for a key of your choice.",
    ...describeFields(appSchema).flatMap(({ key, description, schema }) => {
      const shape = shapeOf(schema);
      const isList = shape.type === "list";
      return [
        `## ${code(isList ? `${key}[]` : key)}`,
        description,
        fieldTable(describeFields(isList ? shape.of : schema), { elsewhere }),
      ];
    }),
    "## Models",
    "The keys of an agent's `brain`. A `summary_brain` takes them too, apart from `context` and `fallback`.",
    fieldTable(describeFields(brainSchema), {
      elsewhere: (path, field) => (path === "context" ? "" : elsewhere(path, field)),
    }),
  ]);
}

export function packPage(): string {
  const inPack: Record<string, string> = { ...pointers, tests: "See [App file](app.md#dev)." };
  return page("Pack file", [
    "Every key of a pack's YAML. `NAME` stands for a key of your choice.",
    fieldTable(describeFields(packFileSchema), { elsewhere: (_, { key }) => inPack[key] }),
  ]);
}

export function middlewarePage(): string {
  return page("Middleware", [
    "## Around model requests",
    "Listed under `runtime.middleware`, the first outermost.",
    ...variantSections(describeVariants(middlewareSchema), "###"),
    "## Around a module's calls",
    "Listed under `tools.modules.NAME.middleware`, the first outermost.",
    ...variantSections(describeVariants(moduleMiddlewareSchema), "###"),
  ]);
}
