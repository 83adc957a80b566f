import { printParseErrorCode, visit as visitJson } from "jsonc-parser";
import { type Document, isScalar, visit as visitYaml } from "yaml";
import type { z } from "zod";
import type { lintProblem } from "@/lib/core/catalog/workspace";
import { formatBytes, limits } from "@/lib/core/limits";
import { rangesIn } from "@/lib/core/spec/reader/report";
import { excerpt, isLongerThan } from "@/lib/core/text";
import { parseYaml } from "@/lib/core/yaml";

type LintProblem = z.output<typeof lintProblem>;

const mostProblems = 50;

/** Syntax problems in a JSON or YAML file, by its extension. Undefined for any other kind of file. */
export function lintText(path: string, text: string): LintProblem[] | undefined {
  const source = /\.jsonc?$/i.test(path) ? "json" : /\.ya?ml$/i.test(path) ? "yaml" : undefined;
  if (!source) return undefined;
  const unchecked = (why: string): LintProblem[] => [
    { line: 1, column: 1, severity: "warning", message: `Not checked: the file ${why}.`, source },
  ];
  if (isLongerThan(text, limits.fileBytes)) return unchecked(`is over ${formatBytes(limits.fileBytes)}`);
  const plain = text.replace(/^\uFEFF/, "");
  if (source === "yaml") {
    const parsed = parseYaml(plain);
    if (parsed.type === "parsed") return lintYaml(plain, parsed.documents).slice(0, mostProblems);
    return unchecked(parsed.type === "too deep" ? "nests too deeply" : "has too many keys and values");
  }
  try {
    return lintJson(path, plain);
  } catch (error) {
    if (error instanceof RangeError) return unchecked("nests too deeply");
    throw error;
  }
}

/** Only the first problem: those after it come from the parser's guess at what was meant. */
function lintJson(path: string, text: string): LintProblem[] {
  const isLenient = /(\.jsonc|(^|\/)[jt]sconfig[^/]*)$/i.test(path);
  let first: LintProblem | undefined;
  function onError(code: number, _offset: number, _length: number, line: number, column: number): void {
    const message = printParseErrorCode(code).replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    first ??= { line: line + 1, column: column + 1, severity: "error", message, source: "json" };
  }
  visitJson(text, { onError }, { disallowComments: !isLenient, allowTrailingComma: isLenient });
  return first ? [first] : [];
}

function lintYaml(text: string, documents: Document[]): LintProblem[] {
  const toRange = rangesIn(text);
  const problems: LintProblem[] = [];
  function report(offset: number, message: string): void {
    const { line, column } = toRange({ start: offset, end: offset });
    problems.push({ line, column, severity: "error", message: excerpt(message, 300), source: "yaml" });
  }
  for (const document of documents) {
    for (const error of document.errors) report(error.pos[0], error.message);
    visitYaml(document, {
      Map(_key, map) {
        const seen = new Set<unknown>();
        for (const key of map.items.map((item) => item.key).filter(isScalar)) {
          if (seen.has(key.value)) report(key.range?.[0] ?? 0, `The key ${key.source} is repeated`);
          seen.add(key.value);
        }
      },
    });
  }
  return problems;
}
