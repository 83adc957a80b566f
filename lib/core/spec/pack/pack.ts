import { z } from "zod";
import { anyValue, field } from "@/lib/core/spec/field";
import { hookTestsSchema } from "@/lib/core/spec/hook-tests";
import { hooksSchema } from "@/lib/core/spec/hooks/hook";
import { entry, mapFor } from "@/lib/core/spec/reader/tree";
import { redactionSchema } from "@/lib/core/spec/redaction";
import { withSpellings } from "@/lib/core/spec/spelling";
import { nameHooks } from "@/lib/core/spec/spellings/hook-ids";

const packName = z
  .string()
  .max(100)
  .regex(
    /^(sluice\/)?[a-z][a-z0-9_-]*$/,
    "A pack's name starts with a small letter, followed by small letters, digits, `-` or `_`.",
  );

const parameter = withSpellings(
  z.strictObject({
    default: field("Default", "Its value unless an app sets it. Without one, every app must.", anyValue.optional()),
    description: field("Description", "What it is for.", z.string().default("")),
  }),
  {
    shorthand: "default",
    reshape: (tree) => (tree.type === "list" ? mapFor(tree, [entry("default", tree)]) : tree),
  },
);

const header = field(
  "Pack",
  "What the pack is called, and what apps can set.",
  z.strictObject({
    name: field("Name", "What apps list under `runtime.packs`.", packName),
    description: field("Description", "What the pack is for.", z.string().default("")),
    required: field(
      "Required",
      "It applies to every app, and none can leave it out or change it.",
      z.boolean().default(false),
    ),
    params: field(
      "Parameters",
      "Values that an app can set, by name. Hooks read them as `{{params.NAME}}`.",
      z.record(z.string(), parameter).default({}),
    ),
  }),
);

const hooks = field("Hooks", "As in an app. There, each has the id `PACK/HOOK`.", hooksSchema.default([]));
const tests = field(
  "Tests",
  "As an app's `dev.tests`. They use each parameter's default.",
  hookTestsSchema.default([]),
);
const security = field(
  "Security",
  "What the pack turns on in each app that follows it.",
  z
    .strictObject({
      redact_secrets: field("Redact secrets", "As in an app.", redactionSchema.optional()),
    })
    .prefault({}),
);

/** A pack as it is written. The JSON schema and the reference come from this. */
export const packFileSchema = z.strictObject({ pack: header, hooks, tests, security });

/**
 * A pack as it is read. Its hooks and tests have the paths that they have in an app, `runtime.hooks` and `dev.tests`,
 * so that an app's checks, forms and canvas work on it unchanged.
 */
export const packSchema = withSpellings(
  z.strictObject({
    pack: header,
    runtime: withSpellings(z.strictObject({ hooks }), {
      refused: { packs: "can't be in a pack: packs don't nest." },
    }).prefault({}),
    security,
    dev: z.strictObject({ tests }).prefault({}),
  }),
  { finish: nameHooks, unknownKeys: "error" },
);

export type PackHeader = z.output<typeof header>;
