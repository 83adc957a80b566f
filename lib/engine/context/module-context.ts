import { z } from "zod";
import { findModule } from "@/lib/core/catalog/modules";
import type { ModuleNeed } from "@/lib/core/catalog/tool";
import { SluiceError } from "@/lib/core/errors";
import type { ModuleContext } from "@/lib/modules/module";
import { db } from "@/lib/store/db";
import type { Context } from "./context";

/**
 * Builds what a module's code is given: its settings with secrets filled in, the session, the database, and whatever
 * its declaration lists under `needs`.
 */
export async function moduleContext(moduleId: string, context: Context): Promise<ModuleContext> {
  const { app, agent, origin, tools, session, secrets } = context;
  const declaration = findModule(moduleId);
  const entry = declaration && app.tools.modules[declaration.id];
  if (!declaration || !entry) throw new SluiceError("not_set_up", `Add ${moduleId} to tools.modules.`);

  const read = async (key: "config" | "constraints") => {
    const asIs = key === "config" && declaration.fillsOwnConfig;
    const { data, error } = declaration[key].safeParse(asIs ? entry[key] : await secrets.fillBlock(entry[key]));
    if (error)
      throw new SluiceError("not_set_up", `Fix tools.modules.${declaration.id}.${key}: ${z.prettifyError(error)}`);
    return data;
  };
  const optional: Pick<ModuleContext, ModuleNeed> = {
    app,
    agent,
    origin,
    tools,
    fill: secrets.fillText,
    fillBlock: (block) => secrets.fillBlock(block),
    conceal: (text) => secrets.conceal(text),
  };
  const needed = Object.fromEntries(declaration.needs?.map((need) => [need, optional[need]]) ?? []) as typeof optional;
  return { config: await read("config"), constraints: await read("constraints"), session, db: db(), ...needed };
}
