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
    (unapplied) => fields.find(({ holds }) => holds === unapplied)?.key,
  );
  return toolKey && paramsKey ? { toolKey, paramsKey } : undefined;
}

/** An action as another type. From one way of calling a tool to another, it keeps the call. */
export function asAction(type: string, action: JsonObject): JsonObject {
  const next = asVariant(actionSchema, type, action);
  const [from, to] = [callKeysOf(action.type), callKeysOf(type)];
  if (!from || !to || from.toolKey === to.toolKey || action[from.toolKey] === undefined) return next;
  const params: JsonObject = Object.assign({}, ...[action[from.paramsKey], action.extra].filter(isObject));
  const tool = [action.module, action[from.toolKey]].filter(Boolean).join(".");
  return { type, [to.toolKey]: tool, ...(Object.keys(params).length > 0 && { [to.paramsKey]: params }), ...next };
}

/** An action that calls another tool. It keeps the parameters that the new tool takes too. */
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
