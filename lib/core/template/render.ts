import { SluiceError } from "@/lib/core/errors";
import { asText, type Json, mapStrings, type Path } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import { longTextLength } from "@/lib/core/long-text";
import { isLongerThan } from "@/lib/core/text";
import { isLateBound, type LateBoundPart, type LateBoundText } from "./late-bound";
import { type Placeholder, parseTemplate, type TemplatePart } from "./parse";
import { type Quoting, quoteForShell, quotingsOf } from "./shell-quoting";

export interface TemplateScope {
  /** The first path segments that this scope has values for. A placeholder with any other root stays as plain text. */
  roots: readonly string[];
  read(path: string[]): Json | undefined;
  /** Formats a value that is inside other text. The default is `asText`. */
  inText?(value: Json): string;
}

/** How much the large values in the templates of all the hooks on one event may still add up to. */
export interface RenderBudget {
  characters: number;
  /** The placeholders that did not fit, as written, so that later hooks fail without copying the value first. */
  refused: Set<string>;
}

/** Renders the templates of one action or step in a single pass, and gathers what it could not fill in. */
export class Renderer {
  /** The placeholders that found nothing, as written. */
  readonly missing: string[] = [];
  readonly late: LateBoundText[] = [];
  private length = 0;

  constructor(
    private readonly scope: TemplateScope,
    private readonly budget?: RenderBudget,
  ) {}

  /** A placeholder that is a whole string keeps its value's type. `at` is where the result will be put. */
  value(template: Json, at: Path): Json {
    return mapStrings(template, (text, path) => this.string(text, path), at);
  }

  text(template: string, at: Path): string {
    return this.join(parseTemplate(template), at);
  }

  /** Renders a shell command, quoting each value so that it stays one literal word. */
  command(template: string, at: Path): string {
    const parts = parseTemplate(template).map((part) => (this.isPlainText(part) ? sourceOf(part) : part));
    return this.join(parts, at, quotingsOf(parts));
  }

  private string(template: string, at: Path): Json {
    const parts = parseTemplate(template);
    const [only] = parts;
    if (parts.length !== 1 || only === undefined || typeof only === "string" || this.isPlainText(only)) {
      return this.join(parts, at);
    }
    const found = this.find(only);
    if ("terms" in found) return this.finish([found], at);
    this.spend(only, () => asText(found.value));
    return found.value;
  }

  private join(parts: TemplatePart[], at: Path, quotings?: Quoting[]): string {
    const pieces = parts.map((part): string | LateBoundPart => {
      if (typeof part === "string" || this.isPlainText(part)) return sourceOf(part);
      const quoting = quotings?.shift();
      const found = this.find(part);
      if ("terms" in found) return quoting ? { ...found, quoting } : found;
      const text = this.spend(part, () => (found.value === null ? "" : (this.scope.inText ?? asText)(found.value)));
      return quoting ? quoteForShell(text, quoting) : text;
    });
    return this.finish(pieces, at);
  }

  private finish(pieces: (string | LateBoundPart)[], path: Path): string {
    if (pieces.some((piece) => typeof piece !== "string")) this.late.push({ path, parts: pieces });
    const text = pieces.map(sourceOf).join("");
    if (isLongerThan(text, limits.resultBytes)) throw tooLarge();
    return text;
  }

  private find({ source, terms }: Placeholder): { value: Json } | LateBoundPart {
    for (const [index, term] of terms.entries()) {
      if (isLateBound(term)) return { source, terms: terms.slice(index) };
      const value = term.type === "literal" ? term.text : this.scope.read(term.path);
      if (value !== undefined && (value !== null || index === terms.length - 1)) return { value };
    }
    this.missing.push(source);
    return { value: "" };
  }

  private isPlainText(part: TemplatePart): boolean {
    if (typeof part === "string") return true;
    return !part.terms.some(
      (term) => term.type === "literal" || isLateBound(term) || this.scope.roots.includes(term.path[0] ?? ""),
    );
  }

  /**
   * Converts a value to text and counts it against the size limits, so that too many copies fail before they are all
   * made.
   */
  private spend({ source }: Placeholder, write: () => string): string {
    if (this.budget?.refused.has(source)) throw tooLargeTogether();
    const text = write();
    this.length += text.length;
    if (this.length > limits.resultBytes || isLongerThan(text, limits.resultBytes)) throw tooLarge();
    // A short value is never refused, so hooks that copy little still run after those that copy too much.
    if (!this.budget || text.length < longTextLength) return text;
    if (text.length > this.budget.characters) {
      this.budget.refused.add(source);
      throw tooLargeTogether();
    }
    this.budget.characters -= text.length;
    return text;
  }
}

function sourceOf(part: string | { source: string }): string {
  return typeof part === "string" ? part : part.source;
}

function tooLarge(): SluiceError {
  const limit = formatBytes(limits.resultBytes);
  return new SluiceError("too_large", `The rendered template is over the limit of ${limit}. Pass on a smaller field.`);
}

function tooLargeTogether(): SluiceError {
  const limit = formatBytes(limits.planBytes);
  const message = `The hooks on this event copy more than the limit of ${limit} between them. Pass on a smaller field.`;
  return new SluiceError("too_large", message);
}
