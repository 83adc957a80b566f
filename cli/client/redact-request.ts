import { mapText } from "@/lib/core/json";
import type { Policy } from "@/lib/core/local/policy";
import type { MachineRequest } from "@/lib/core/local/types";
import { taggedMark, taggedMarks } from "@/lib/core/secrets/find-secrets";
import { redactorOf } from "@/lib/core/secrets/redactor";

/**
 * Redacts a request before hooks see it or it is written to disk. `restore` puts a call's own secrets back into
 * arguments that a hook has rewritten. The marks' tags are HMACs under `key`, so they reveal nothing about the secrets.
 */
export function redactRequest(request: MachineRequest, policy: Policy, key: string) {
  const secrets = new Map<string, string>();
  const restore = <Value>(value: Value) =>
    secrets.size === 0
      ? value
      : mapText(value, (text) => text.replace(taggedMarks, (mark) => secrets.get(mark) ?? mark));
  const markFor = (secret: string) => {
    const { createHmac } = process.getBuiltinModule("node:crypto");
    const mark = taggedMark(createHmac("sha256", key).update(secret).digest("hex").slice(0, 8));
    secrets.set(mark, secret);
    return mark;
  };

  const redactor = redactorOf(policy.app);
  const redact = (): MachineRequest => {
    if (!redactor || request.type === "end") return request;
    if (request.type === "input") return { ...request, message: redactor.redact(request.message) };
    if (request.type === "prompt" || request.type === "stop")
      return { ...request, text: redactor.redact(request.text) };
    const params = redactor.redact(request.params, markFor);
    if (request.type === "call") return { ...request, params };
    return { ...request, params, result: redactor.redactResult(request.result, [...secrets.values()]) };
  };
  return { redacted: redact(), restore };
}
