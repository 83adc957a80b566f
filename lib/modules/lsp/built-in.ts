import { parse, TomlError } from "smol-toml";
import type { CodeDiagnostic } from "@/lib/core/catalog/lsp";
import { lintText } from "@/lib/modules/files/lint";

/** Syntax problems in JSON, YAML or TOML. Undefined for any other kind of file. */
export function checkSyntax(path: string, text: string): CodeDiagnostic[] | undefined {
  if (!/\.toml$/i.test(path)) return lintText(path, text);
  try {
    parse(text.replace(/^\uFEFF/, ""), { integersAsBigInt: true });
    return [];
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const { line, column, message } = error;
    return [{ severity: "error", line, column, message: message.replace(/\n.*/s, ""), source: "toml" }];
  }
}
