import type { z } from "zod";
import { findModule } from "@/lib/core/catalog/modules";
import type { Json } from "@/lib/core/json";
import type { CanonicalTree } from "@/lib/core/spec/reader/read-tree";
import { entryOf, subtreeAt } from "@/lib/core/spec/reader/tree";
import { validate } from "@/lib/core/spec/reader/validate";
import { constraintsSchemaOf } from "@/lib/core/spec/spellings/module-entries";

/** Checks each module's `config` and `constraints` against its declaration. */
export function checkModuleSettings(canonical: CanonicalTree): void {
  const modules = subtreeAt(canonical.tree, ["tools", "modules"]);
  for (const { key, value } of modules?.type === "map" ? modules.entries : []) {
    const module = findModule(key);
    if (!module) continue;
    for (const [block, schema] of Object.entries({ config: module.config, constraints: constraintsSchemaOf(module) })) {
      const isMap = (entryOf(value, block)?.value.type ?? "map") === "map";
      if (isMap) validate(schema, canonical, ["tools", "modules", key, block], hasUnfilledPlaceholder);
    }
  }
}

/** Text with a placeholder can't be validated until that is filled in. Only its type can be checked now. */
function hasUnfilledPlaceholder(issue: z.core.$ZodIssue, found: Json | undefined): boolean {
  return typeof found === "string" && found.includes("{{") && issue.code !== "invalid_type";
}
