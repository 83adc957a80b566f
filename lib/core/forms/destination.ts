import { inputShapeOf, paramName } from "@/lib/core/catalog/params";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { isObject, type Json, type JsonObject } from "@/lib/core/json";
import { describeFields, describeVariants } from "@/lib/core/spec/describe";
import { actionSchema } from "@/lib/core/spec/hooks/actions";
import { asVariant } from "./form-fields";

interface CallKeys {
  toolKey: string;
  paramsKey: string;
}

/** Where an action of this type names the tool that it calls and that tool's parameters, if it does. */
export function callKeysOf(type: Json | undefined): CallKeys | undefined {
  const fields = describeVariants(actionSchema).find(({ name }) => name === type)?.fields ?? [];
  const [toolKey, paramsKey] = ["tool", "tool-params"].map(
    (wanted) => fields.find(({ holds }) => holds === wanted)?.key,
  );
  return toolKey && paramsKey ? { toolKey, paramsKey } : undefined;
}

/** Converts an action to another type. If both types call a tool, the tool and its parameters are kept. */
export function asAction(type: string, action: JsonObject): JsonObject {
  const next = asVariant(actionSchema, type, action);
  const [from, to] = [callKeysOf(action.type), callKeysOf(type)];
  if (!from || !to || from.toolKey === to.toolKey || action[from.toolKey] === undefined) return next;
  const params: JsonObject = Object.assign({}, ...[action[from.paramsKey], action.extra].filter(isObject));
  const tool = [action.module, action[from.toolKey]].filter(Boolean).join(".");
  return { type, [to.toolKey]: tool, ...(Object.keys(params).length > 0 && { [to.paramsKey]: params }), ...next };
}

/** Changes the tool that an action calls, and keeps the parameters that the new tool also takes. */
export function withDestination(
  action: JsonObject,
  { toolKey, paramsKey }: CallKeys,
  name: string,
  tool: ToolDeclaration | undefined,
): JsonObject {
  const { module: _, ...next }: JsonObject = { ...action, [toolKey]: name };
  const declared = tool ? describeFields(inputShapeOf(tool)).map(({ key }) => key) : [];
  if (declared.length === 0) return next;
  for (const key of [paramsKey, "extra"]) {
    const params = next[key];
    const kept = Object.entries(isObject(params) ? params : {}).filter(([key]) =>
      declared.includes(paramName(tool, key)),
    );
    if (kept.length > 0) next[key] = Object.fromEntries(kept);
    else delete next[key];
  }
  return next;
}
