import { z } from "zod";
import { findModule } from "@/lib/core/catalog/modules";
import { SluiceError } from "@/lib/core/errors";
import type { ModuleContext } from "@/lib/modules/module";
import { db } from "@/lib/store/db";
import type { Context } from "./context";

/** What a module is told about the app and the session, with its secrets filled in. */
export async function moduleContext(
  moduleId: string,
  { app, agent, session, secrets }: Pick<Context, "app" | "agent" | "session" | "secrets">,
): Promise<ModuleContext> {
  const declaration = findModule(moduleId);
  const entry = declaration && app.tools.modules[declaration.id];
  if (!declaration || !entry) throw new SluiceError("not_set_up", `Add ${moduleId} to tools.modules.`);

  const read = async (key: "config" | "constraints") => {
    const isLeft = key === "config" && declaration.fillsOwnConfig;
    const { data, error } = declaration[key].safeParse(isLeft ? entry[key] : await secrets.fillBlock(entry[key]));
    if (error)
      throw new SluiceError("not_set_up", `Fix tools.modules.${declaration.id}.${key}: ${z.prettifyError(error)}`);
    return data;
  };
  return {
    config: await read("config"),
    constraints: await read("constraints"),
    session,
    db: db(),
    app,
    agent,
    fill: secrets.fillText,
    fillBlock: (block) => secrets.fillBlock(block),
    conceal: (text) => secrets.conceal(text),
  };
}
