import { asText, type Json, type JsonObject, mapStrings, valueAt } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import { spanOfText } from "@/lib/core/spec/reader/locate";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import { type ReadPosition, report } from "@/lib/core/spec/reader/place";
import { findKey, jsonOf, type ScalarNode, type Tree, treeOf } from "@/lib/core/spec/reader/tree";
import { lateBoundRoots } from "@/lib/core/template/late-bound";
import { type Placeholder, parseTemplate, type Term } from "@/lib/core/template/parse";

const siblingRoots = ["prompt", "skill", "behavior", "asset", "asset_b64"];
const maxDepth = 10;

type Filler = (scalar: ScalarNode, place: ReadPosition) => Tree;

/** The values that are known when a file is read. */
interface KnownValues {
  variables: Json;
  /** What `{{app.*}}` reads. */
  facts: JsonObject;
  /** A pack has no variables of its own. Its parameters are in `variables`, under `params`. */
  isPack?: boolean;
}

/** Returns the function that fills in an app's `dev.variables` and `{{app.*}}` placeholders. */
export function variableFiller(root: Tree, text: string): Filler {
  const written = findKey(findKey(root, "dev")?.value, "variables")?.value;
  return fillerOf({ variables: written?.type === "map" ? valueAsTyped(written) : {}, facts: appFactsOf(root) }, text);
}

/** Returns the function that fills in the known values. Other placeholders are kept, to be filled in at run time. */
export function fillerOf({ variables, facts, isPack }: KnownValues, text: string): Filler {
  const names = Object.keys(variables ?? {});
  const resolved = new Map<string, Json>();
  let budget: number = limits.expansionBytes;
  let refuse = (_placeholder: Placeholder, _message: string) => {};

  function lookUp(path: string[], placeholder: Placeholder, within: string[]): Json | undefined {
    const [first = "", ...rest] = path;
    const isVariable = !(rest.length > 0 && [...lateBoundRoots, "app", "tool"].includes(first));
    const name = first === "var" && rest.length > 0 ? rest : path;
    const found = isVariable ? valueAt(variables, name) : first === "app" ? valueAt(facts, rest) : undefined;
    if (found === undefined) return undefined;

    const key = name.join(".");
    if (within.includes(key) || within.length >= maxDepth) {
      const problem = within.includes(key) ? "refer to each other in a circle" : `nest more than ${maxDepth} deep`;
      refuse(placeholder, `These variables ${problem}: ${[...within, key].join(" → ")}. Write one of them out.`);
      resolved.set(key, "");
    } else if (!resolved.has(key)) {
      const value = mapStrings(found, (inner) => fill(inner, [...within, key]));
      resolved.set(key, value);
    }
    if (budget < 0) return "";
    const value = resolved.get(key) ?? "";
    budget -= asText(value).length;
    if (budget < 0) {
      refuse(placeholder, `Variables expand to more than the limit of ${formatBytes(limits.expansionBytes)}.`);
    }
    return value;
  }

  function resolve(placeholder: Placeholder, within: string[]): Json {
    const open: Term[] = [];
    for (const term of placeholder.terms) {
      const value = term.type === "literal" ? term.text : lookUp(term.path, placeholder, within);
      if (value === undefined) {
        const problem = term.type === "path" ? problemOf(term.path, term === placeholder.terms.at(-1)) : undefined;
        if (problem) refuse(placeholder, `${quoted(placeholder.source)} ${problem}`);
        if (mayResolveLater(term)) open.push(term);
      } else if (term.type === "literal") {
        // `{{'{{'}}` escapes braces. It stays a placeholder until run time, so that the braces aren't parsed again.
        if (open.length === 0 && !/[{}]/.test(term.text)) return value;
        return open.length === placeholder.terms.length - 1 ? placeholder.source : sourceOf([...open, term]);
      } else return open.length === 0 ? value : withFallback(open, asText(value), placeholder);
    }
    return placeholder.source;
  }

  function withFallback(open: Term[], fallback: string, placeholder: Placeholder): string {
    const [only, ...more] = parseTemplate(fallback);
    if (typeof only === "object" && more.length === 0) return sourceOf([...open, ...only.terms]);
    const source = sourceOf([...open, { type: "literal", text: fallback }]);
    if (fallback.includes("{{") || typeof parseTemplate(source)[0] === "string") {
      refuse(placeholder, "A variable after `??` has to be one short line of text, or one placeholder.");
    }
    return source;
  }

  function problemOf([first = "", name]: string[], isLastChoice: boolean): string | undefined {
    if (first.startsWith("include:") || (siblingRoots.includes(first) && name !== undefined)) {
      return "refers to another file, and an app is one text. Paste what that file holds here.";
    }
    if (isPack && isLastChoice && first === "params" && name !== undefined) {
      const declared = Object.keys(valueAt(variables, ["params"]) ?? {});
      const hint = declared.length > 0 ? advice(name, declared) : "Declare it under `pack.params`.";
      return `is none of the pack's parameters. ${hint}`;
    }
    if (!isLastChoice || name === undefined || (first !== "app" && first !== "var")) return undefined;
    return `has no value. ${advice(name, first === "app" ? Object.keys(facts) : names)}`;
  }

  function fill(template: string, within: string[]): Json {
    const filled = parseTemplate(template).map((part) => (typeof part === "string" ? part : resolve(part, within)));
    return filled.length === 1 ? (filled[0] ?? "") : filled.map(asText).join("");
  }

  return (scalar, place) => {
    const template = scalar.value;
    if (typeof template !== "string" || scalar.template !== undefined || !template.includes("{{")) return scalar;
    refuse = ({ source }, message) => report(place, "error", spanOfText(text, scalar, source), message);
    const value = fill(template, []);
    return typeof value === "object" && value !== null
      ? { ...treeOf(value, scalar), at: scalar.at }
      : { ...scalar, value, template };
  };
}

/** A tree as JSON, except that a number such as `1.10` keeps its original text, so that a placeholder gives `1.10`. */
export function valueAsTyped(written: Tree): Json {
  const asTyped = ({ value, source }: ScalarNode) =>
    typeof value === "number" && source !== undefined && source !== String(value) ? source : value;
  return jsonOf(written, asTyped);
}

/** What `{{app.id}}` and the like stand for in an app's file. */
export function appFactsOf(root: Tree): JsonObject {
  const fact = (key: string) => {
    const found = findKey(findKey(root, "app")?.value, key)?.value;
    return found?.type === "scalar" ? (found.source ?? found.value ?? undefined) : undefined;
  };
  const id = fact("app_id") ?? fact("id") ?? "";
  const optional = { author: fact("author") ?? "", description: fact("description") ?? "" };
  return { id, app_id: id, name: fact("name") ?? "", version: fact("version") ?? "1.0", ...optional };
}

/** Whether a term that has no value now may have one at run time. */
function mayResolveLater(term: Term): boolean {
  if (term.type === "literal") return false;
  const [first = ""] = term.path;
  return term.path.length > 1 ? first !== "var" && first !== "app" : lateBoundRoots.includes(first);
}

function sourceOf(terms: Term[]): string {
  const literal = (text: string) => (text.includes("'") ? `"${text}"` : `'${text}'`);
  return `{{${terms.map((term) => (term.type === "path" ? term.path.join(".") : literal(term.text))).join(" ?? ")}}}`;
}
