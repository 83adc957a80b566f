import { CircleX, Info, TriangleAlert } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { scrollsByKeyboard } from "@/components/ui/scrolls-by-keyboard";
import { tones } from "@/components/ui/tones";
import { type CodeDiagnostic, codeDiagnostic } from "@/lib/core/catalog/lsp";
import { type Json, valueAt } from "@/lib/core/json";
import { counted } from "@/lib/core/text";

const looks = {
  error: { icon: CircleX, label: "Error", tint: tones.danger.text },
  warning: { icon: TriangleAlert, label: "Warning", tint: tones.warning.text },
  info: { icon: Info, label: "Note", tint: tones.neutral.text },
};

/** The `lsp` module's findings for a file, worst first. They are validated, since an app can publish anything. */
export function findingsFor(path: string, published: Json | undefined): CodeDiagnostic[] {
  const given = valueAt(published, [path]);
  return (given && codeDiagnostic.array().safeParse(given).data) || [];
}

export function FindingCount({ findings }: { findings: CodeDiagnostic[] }) {
  if (!findings[0]) return null;
  const { icon: Icon, tint } = looks[findings[0].severity];
  const label = counted(findings.length, "problem");
  return (
    <span role="img" aria-label={label} className={cn("flex items-center gap-1 text-xs tabular-nums", tint)}>
      <Icon className="size-3.5!" /> {findings.length}
    </span>
  );
}

export function FindingList({ findings }: { findings: CodeDiagnostic[] }) {
  if (findings.length === 0) return null;
  return (
    <ul
      aria-label="Problems"
      ref={scrollsByKeyboard}
      className="max-h-2/5 shrink-0 overflow-y-auto border-t py-1.5 -outline-offset-2"
    >
      {[...findings.entries()].map(([place, { severity, line, column, message, source, code }]) => {
        const { icon: Icon, label, tint } = looks[severity];
        return (
          <li key={place} className="flex gap-2 px-4 py-1 text-xs/5">
            <Icon role="img" aria-label={label} className={cn("mt-0.75 size-3.5", tint)} />
            <div className="wrap-anywhere min-w-0">
              <p className="whitespace-pre-line">{message}</p>
              <p className="text-muted tabular-nums">
                {[`Line ${line}:${column}`, source, code].filter(Boolean).join(" · ")}
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
