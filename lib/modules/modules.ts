import { moduleDeclarations } from "@/lib/core/catalog/modules";
import type { ModuleDeclaration } from "@/lib/core/catalog/tool";
import { loadCode } from "./load-code";
import type { ModuleImplementation } from "./module";

/**
 * The code of each module in the catalog. It is found by the module's id, since the browser loads the catalog, which
 * therefore can't import it. All of it is loaded now, so that Sluice doesn't start with any of it missing.
 */
export const moduleImplementations = await Promise.all(moduleDeclarations.map(loadModule));

export async function loadModule({ id, tools }: Pick<ModuleDeclaration, "id" | "tools">) {
  const { implementation } = await loadCode<{ implementation: ModuleImplementation }>(
    `${id}/implementation.ts`,
    () => import(`./${id}/implementation.ts`),
    ({ implementation }) =>
      implementation?.id === id
        ? tools.map((tool) => tool.id).filter((toolId) => !implementation.tools.some((tool) => tool.id === toolId))
        : ["the export `implementation`"],
  );
  return implementation;
}
