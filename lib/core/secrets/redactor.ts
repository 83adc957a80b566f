import { LRUCache } from "lru-cache";
import type { ToolResult } from "@/lib/core/catalog/tool";
import { isObject, type Json, mapText } from "@/lib/core/json";
import { memoizeByObject } from "@/lib/core/memoize-by-object";
import { compilePattern, type Pattern } from "@/lib/core/patterns/pattern";
import { isNamedSecret } from "./assigned-secrets";
import { distinctSpans, matchFormats, redactedMark, replaceSpans, type SecretSpan } from "./find-secrets";

/** An app's `security.redact_secrets`. */
export interface RedactionSettings {
  enabled: boolean;
  patterns: string[];
  except: string[];
}

/** Returns what to write in a secret's place. */
export type MarkFor = (secret: string) => string;

/** The shortest secret value that is searched for in results. A shorter one would match by chance. */
export const shortestHidden = 6;

/**
 * The most secrets from a call's arguments that are searched for in its result. Each costs one pass over the result.
 */
const mostRepeated = 100;

/** The longest text that is remembered as holding no secret. */
const longestRemembered = 500;

const redactorFor = memoizeByObject((settings: RedactionSettings) => new Redactor(settings));

/** The app's redactor, or undefined if it has redaction off. */
export function redactorOf(app: { security: { redact_secrets?: RedactionSettings } }): Redactor | undefined {
  const settings = app.security.redact_secrets;
  return settings?.enabled ? redactorFor(settings) : undefined;
}

/** Redacts the secrets that match a built-in format or one of the app's patterns, apart from the app's exceptions. */
export class Redactor {
  private readonly patterns: Pattern[];
  private readonly exceptions: Pattern[];
  /** Recent texts with no secret. Every event has the same keys, and a call's arguments are in several events. */
  private readonly clean = new LRUCache<string, true>({ max: 200 });

  constructor({ patterns = [], except = [] }: Partial<RedactionSettings> = {}) {
    this.patterns = patterns.map((source) => compilePattern(source));
    this.exceptions = except.map((source) => compilePattern(source));
  }

  /** The secrets in a text, in order. */
  find = (text: string): SecretSpan[] => {
    const isShort = text.length <= longestRemembered;
    if (isShort && this.clean.get(text)) return [];
    const own = this.patterns
      .flatMap((pattern) => pattern.findAll(text))
      .map((span) => ({ ...span, from: span.start }));
    const found = [...matchFormats(text), ...own].filter((span) => !this.isExcepted(text, span));
    if (isShort && found.length === 0) this.clean.set(text, true);
    return distinctSpans(text, found);
  };

  /** Redacts every string and key at any depth. It gives the very same value when that holds no secret. */
  redact<Value>(value: Value, markFor: MarkFor = () => redactedMark): Value {
    const inText = (text: string) => replaceSpans(text, this.find(text), markFor);
    const walk = (part: Json, name = ""): Json => {
      if (typeof part === "string") return this.isNamedSecret(name, part) ? markFor(part) : inText(part);
      if (Array.isArray(part)) {
        const items = part.map((item) => walk(item, name));
        return items.every((item, index) => item === part[index]) ? part : items;
      }
      if (!isObject(part)) return part;
      const entries = Object.entries(part).map(([key, item]) => [inText(key), walk(item, key)] as const);
      return entries.every(([key, item]) => Object.hasOwn(part, key) && part[key] === item)
        ? part
        : Object.fromEntries(entries);
    };
    return walk(value as Json) as Value;
  }

  /**
   * Redacts a result. It also removes the secrets of the call's arguments, which a result may repeat with no name
   * beside them.
   */
  redactResult(result: ToolResult, argumentSecrets: string[]): ToolResult {
    const repeated = argumentSecrets.filter(({ length }) => length >= shortestHidden).slice(0, mostRepeated);
    repeated.sort((a, b) => b.length - a.length);
    const hide = (text: string) => repeated.reduce((rest, secret) => rest.replaceAll(secret, redactedMark), text);
    const clean = <Part>(part: Part) => this.redact(repeated.length > 0 ? mapText(part, hide) : part);
    return { ...result, data: clean(result.data), error: clean(result.error), metadata: clean(result.metadata) };
  }

  private isNamedSecret(name: string, value: string): boolean {
    const line = `${name}: ${value}`;
    const isSecret = /authorization$/i.test(name)
      ? !value.includes("[REDACTED") && matchFormats(line).some(({ end }) => end === line.length)
      : isNamedSecret(name, value) && !value.includes("[REDACTED");
    return isSecret && !this.isExcepted(line, { from: 0, start: line.length - value.length, end: line.length });
  }

  /** An exception may match the secret, or the secret together with the name before it. */
  private isExcepted(text: string, { from, start, end }: SecretSpan): boolean {
    if (this.exceptions.length === 0) return false;
    const restOfName = /[\w-]*$/.exec(text.slice(Math.max(0, from - 60), from))?.[0] ?? "";
    const forms = [text.slice(start, end), restOfName + text.slice(from, end)];
    return this.exceptions.some((exception) => forms.some((form) => exception.test(form)));
  }
}
