import type { z } from "zod";
import { describeFields, type FieldDescription, type VariantDescription } from "@/lib/core/spec/describe";
import { shapeOf } from "@/lib/core/spec/reader/shape";

/** Paragraphs, headings and tables. Those that are empty are left out. */
export type Blocks = (string | undefined)[];

export function page(title: string, blocks: Blocks): string {
  const notice = "<!-- Generated from the declarations in lib/core by `npm run reference`. -->";
  return `${[`# ${title}`, notice, ...blocks].filter(Boolean).join("\n\n")}\n`;
}

export function code(words: readonly string[] | string): string {
  return (typeof words === "string" ? [words] : words).map((word) => `\`${word}\``).join(", ");
}

export function sentences(...parts: (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(" ");
}

export function alsoSpelled(aliases: readonly string[] = []): string {
  return aliases.length > 0 ? `Also spelled ${code(aliases)}.` : "";
}

/** A column with nothing in it is left out. */
export function table(headings: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const columns = headings.flatMap((heading, index) => {
    const cells = rows.map((row) => (row[index] ?? "").replaceAll("|", "\\|").replaceAll("\n", " "));
    const width = Math.max(3, heading.length, ...cells.map((cell) => cell.length));
    return cells.some(Boolean) ? [[heading, "-".repeat(width), ...cells].map((cell) => cell.padEnd(width))] : [];
  });
  const line = (_: unknown, row: number) => `| ${columns.map((cells) => cells[row]).join(" | ")} |`;
  return Array.from({ length: rows.length + 2 }, line).join("\n");
}

/** Returns a link for a field whose nested keys are documented in another section or page. */
export type SeeAlso = (path: string, field: FieldDescription) => string | undefined;

interface FieldTable {
  heading?: string;
  elsewhere?: SeeAlso;
  /** A result's fields are neither required nor defaulted. */
  isResult?: boolean;
}

export function fieldTable(fields: FieldDescription[], options: FieldTable = {}): string {
  const { heading = "Key", elsewhere, isResult } = options;

  function rowsOf(field: FieldDescription, prefix: string, ancestors: string[]): string[][] {
    const path = prefix + field.key;
    const pointer = elsewhere?.(path, field);
    const meaning = sentences(field.description, alsoSpelled(field.aliases), pointer);
    const row = [
      code(path),
      field.choices ? code(field.choices) : field.type,
      isResult ? "" : defaultOf(field),
      meaning,
    ];

    const { step, inner } = insideOf(field.schema);
    const signature = inner.map(({ key }) => key).join();
    if (pointer !== undefined || ancestors.includes(signature)) return [row];
    return [row, ...inner.flatMap((each) => rowsOf(each, `${path}${step}.`, [...ancestors, signature]))];
  }

  const root = [fields.map(({ key }) => key).join()];
  const rows = fields.flatMap((field) => rowsOf(field, "", root));
  return table([heading, "Type", "Default", "Meaning"], rows);
}

export function variantSections(variants: VariantDescription[], level: string): Blocks {
  return variants.flatMap(({ name, description, aliases, events, fields }) => [
    `${level} ${code(name)}`,
    sentences(description, events && `Only on ${code(events)}.`, alsoSpelled(aliases)),
    fieldTable(fields),
  ]);
}

function insideOf(schema: z.core.$ZodType): { step: string; inner: FieldDescription[] } {
  const shape = shapeOf(schema);
  if (shape.type !== "list" && shape.type !== "record") return { step: "", inner: describeFields(schema) };
  const { step, inner } = insideOf(shape.of);
  return { step: (shape.type === "list" ? "[]" : ".NAME") + step, inner };
}

function defaultOf({ required, default: value, schema }: FieldDescription): string {
  if (required) return "required";
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return ["", "[]", "{}"].includes(text) || shapeOf(schema).type === "object" ? "" : code(text);
}
