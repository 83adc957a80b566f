import { createHmac } from "node:crypto";
import type { ToolResult } from "@/lib/core/catalog/tool";
import type { NewEvent } from "@/lib/core/events/types";
import { type JsonObject, jsonText, mapText } from "@/lib/core/json";
import { taggedMark, taggedMarks } from "@/lib/core/secrets/find-secrets";
import { redactEvent, wholeRun } from "@/lib/core/secrets/redact-event";
import type { MarkFor, Redactor } from "@/lib/core/secrets/redactor";
import { settings } from "@/lib/host/settings";
import { db } from "@/lib/store/db";
import { type ArgumentSecret, callEndedBy, endsEveryCall, readSealedArguments } from "./sealed-arguments";

/** Takes secrets out of what one stream stores, and puts those of a call's arguments back when its tool runs. */
export class StreamRedaction {
  /** The secrets of calls that have not ended, by call id and then by mark. */
  private readonly known = new Map<string, Map<string, string>>();
  /** The secrets that will be encrypted and stored with the next event. */
  private unsaved: ArgumentSecret[] = [];

  /** Without a `redactor`, the app doesn't redact. */
  constructor(
    private readonly streamId: string,
    public redactor?: Redactor,
  ) {}

  /** The event as it may be stored, with the secrets to store beside it. */
  event<Event extends NewEvent>(given: Event): Event & { secrets?: ArgumentSecret[] } {
    const event = this.redactor ? redactEvent(given, this.redactor, (callId) => this.marksOf(callId)) : given;
    if (endsEveryCall(event)) this.known.clear();
    this.known.delete(callEndedBy(event) ?? "");
    return this.unsaved.length > 0 ? { ...event, secrets: this.unsaved.splice(0) } : event;
  }

  /** A call's arguments as hooks and the log get them. */
  arguments<Params>(callId: string, params: Params): Params {
    return this.redactor?.redact(params, this.marksOf(callId)) ?? params;
  }

  /** A call's result as hooks, the model and the log get it. */
  result(callId: string, result: ToolResult): ToolResult {
    return this.redactor?.redactResult(result, [...(this.known.get(callId)?.values() ?? [])]) ?? result;
  }

  /**
   * A call's real arguments. `missing` are the marks in them that stand for no secret of this call. With
   * `withRunInputs`, the secrets in the inputs of its pipeline run count as the call's too.
   */
  async restore<Params extends JsonObject>(
    callId: string,
    params: Params,
    { withRunInputs = false } = {},
  ): Promise<{ params: Params; missing: string[] }> {
    const marks = jsonText(params).match(taggedMarks);
    if (!marks) return { params, missing: [] };
    const secrets = this.secretsOf(callId);
    if (!marks.every((mark) => secrets.has(mark))) {
      const owners = withRunInputs ? [callId, wholeRun] : [callId];
      for (const [mark, value] of await readSealedArguments(db(), this.streamId, owners)) secrets.set(mark, value);
    }
    return {
      params: mapText(params, (text) => text.replace(taggedMarks, (mark) => secrets.get(mark) ?? mark)),
      missing: marks.filter((mark) => !secrets.has(mark)),
    };
  }

  /**
   * Makes the marks that replace a call's secrets. A mark's tag is an HMAC, so it is the same after a crash and reveals
   * nothing.
   */
  private marksOf(callId: string): MarkFor {
    return (value) => {
      const hash = createHmac("sha256", settings().secret).update(`argument ${this.streamId} ${value}`).digest("hex");
      const mark = taggedMark(hash.slice(0, 8));
      const secrets = this.secretsOf(callId);
      if (!secrets.has(mark)) this.unsaved.push({ callId, mark, value });
      secrets.set(mark, value);
      return mark;
    };
  }

  private secretsOf(callId: string): Map<string, string> {
    const secrets = this.known.get(callId) ?? new Map<string, string>();
    this.known.set(callId, secrets);
    return secrets;
  }
}
