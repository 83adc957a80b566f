import { moduleDeclarations } from "@/lib/core/catalog/modules";
import type { ModuleImplementation } from "./module";

/**
 * The code of each module in the catalog. It is found by the module's id, since the browser loads the catalog, which
 * therefore can't import it. All of it is loaded now, so that a missing file stops a worker from starting.
 */
export const moduleImplementations = await Promise.all(moduleDeclarations.map(({ id }) => loadModule(id)));

async function loadModule(id: string): Promise<ModuleImplementation> {
  const folder = id.replaceAll("_", "-");
  const { implementation } = await import(`./${folder}/implementation.ts`);
  if (implementation?.id === id) return implementation;
  throw new Error(`lib/modules/${folder}/implementation.ts must export the ${id} module as \`implementation\`.`);
}
