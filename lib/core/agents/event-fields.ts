import { isObject, type Json, type JsonObject, parseObject } from "@/lib/core/json";
import type { MachineFacts } from "@/lib/core/meaning/meaning";

export function optionalText(value: Json | undefined): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function optionalNumber(value: Json | undefined): number | undefined {
  return typeof value === "number" ? value : undefined;
}

/** The fields that have a value. */
export function definedFields(fields: Record<string, Json | undefined>): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as JsonObject;
}

/** The texts that are set, as paragraphs. */
export function paragraphs(...texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join("\n\n") || undefined;
}

/**
 * Reads the session's id from `key`, and the machine facts. Facts that a local client put in `sluice` override `given`.
 */
export function readSession(body: JsonObject, key: string, given: MachineFacts = {}) {
  const { project, home, branch, links } = isObject(body.sluice) ? body.sluice : ({} as JsonObject);
  const facts: MachineFacts = definedFields({
    cwd: optionalText(body.cwd) ?? given.cwd,
    project: optionalText(project) ?? given.project,
    home: optionalText(home) ?? given.home,
    branch: branch === null ? null : optionalText(branch),
    links: isObject(links) ? Object.fromEntries(Object.entries(links).filter(([, to]) => optionalText(to))) : undefined,
  });
  return { sessionId: optionalText(body[key]) ?? "", facts, ...nameProblem(body, key) };
}

/** A call whose fields are under `keys`. Its arguments may be an object, or the JSON text of one. */
export function readCall(body: JsonObject, keys = { tool: "tool_name", args: "tool_input", callId: "tool_use_id" }) {
  const sent = body[keys.args];
  const args = typeof sent === "string" ? parseObject(sent) : sent;
  return {
    tool: optionalText(body[keys.tool]) ?? "",
    args: isObject(args) ? args : {},
    callId: optionalText(body[keys.callId])?.slice(0, 500) ?? "",
    ...(!isObject(args) && { problem: `${keys.args}: Give a JSON object.` }),
    ...nameProblem(body, keys.tool),
  };
}

function nameProblem(body: JsonObject, key: string): { problem?: string } {
  const name = optionalText(body[key]);
  return name && name.length <= 500 ? {} : { problem: `${key}: Give text of 1 to 500 characters.` };
}

/** The home folder, when the agent keeps the session's transcript in its usual `folder` there, such as `.claude`. */
export function homeOf(body: JsonObject, folder: string): string | undefined {
  const path = optionalText(body.transcript_path ?? body.transcriptPath) ?? "";
  const end = path.replaceAll("\\", "/").indexOf(`/${folder}/`);
  return end > 0 ? path.slice(0, end) : undefined;
}
