import { limits } from "@/lib/core/limits";
import { dispatch } from "@/lib/engine/calls/dispatch";
import { type Context, done, type Progress } from "@/lib/engine/context/context";
import { fireHooks } from "@/lib/engine/hooks/fire";

/** Runs the modules' set-up steps and then the `session_start` hooks. `subjectId` is the first turn or request. */
export async function openSession(subjectId: string, context: Context): Promise<Progress> {
  const setUp = await setUpModules(context);
  return setUp.type === "suspended" ? setUp : fireHooks(subjectId, { event: "session_start" }, context);
}

export async function setUpModules(context: Context): Promise<Progress> {
  for (const [module, { setup }] of Object.entries(context.app.tools.modules)) {
    for (const [index, { action, params }] of setup.entries()) {
      const step = { id: `setup:${module}:${index + 1}`, tool: `${module}.${action}`, by: { type: "setup" } } as const;
      const outcome = await dispatch(
        { ...step, ...context.secrets.defer(params), timeout: limits.actionSeconds },
        context,
      );
      if (outcome.type === "suspended") return outcome;
    }
  }
  return done;
}
