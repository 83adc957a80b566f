"use client";

import { CircleAlert, PencilLine, TriangleAlert } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { Message } from "@/components/ui/code";
import type { FieldProblem } from "@/lib/core/forms/unapplied-values";
import type { Path } from "@/lib/core/json";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { useForm } from "./form-context";

/** The problems at a path and below it, except under the keys in `shownBelow`, whose own fields show them. */
export function useProblems(path: Path, shownBelow: (string | number)[] = []): FieldProblem[] {
  return useForm().problems.filter(
    (problem) => startsWith(problem.path, path) && !shownBelow.some((key) => startsWith(problem.path, [...path, key])),
  );
}

/** The warning at a required field that has no value. */
export function missingValue(path: Path): FieldProblem {
  return { severity: "warning", message: "This is required.", path };
}

export function ProblemLines({ problems }: { problems: FieldProblem[] }) {
  return problems.map(({ severity, message, path }) => {
    const Icon = severity === "error" ? CircleAlert : TriangleAlert;
    return (
      <span
        key={`${path} ${message}`}
        className={cn("flex gap-1.5 text-xs", severity === "error" ? "text-danger" : "text-warning")}
      >
        <Icon className="mt-0.5 size-3.5!" />
        <span className="wrap-anywhere min-w-0">
          <Message text={message} />
        </span>
      </span>
    );
  });
}

function useIsUnapplied(path: Path): boolean {
  return useForm().unapplied.some((each) => each.path.length === path.length && startsWith(each.path, path));
}

/** Says that the value at exactly this path is not in the file, and offers to restore the file's value. */
export function UnappliedNote({ path }: { path: Path }) {
  const { discard } = useForm();
  if (!useIsUnapplied(path)) return null;
  return (
    <span className="flex items-center gap-1.5 text-muted text-xs">
      <PencilLine className="size-3.5!" />
      Not in the file yet.
      <button type="button" className="link" onClick={() => discard(path)}>
        Discard
      </button>
    </span>
  );
}

/** Shows the problems of a map or a list, except those that the fields in `shownBelow` show. */
export function Problems({ path, shownBelow }: { path: Path; shownBelow?: (string | number)[] }) {
  const found = useProblems(path, shownBelow);
  // The parser's message would name the missing YAML key, which the form doesn't show.
  const isMissing = useForm().valueAt(path) === undefined && found.some(({ severity }) => severity === "error");
  const problems: FieldProblem[] = isMissing ? [missingValue(path)] : found;
  return (
    <div role="status" className="flex flex-col gap-1 empty:hidden">
      <ProblemLines problems={problems} />
      <UnappliedNote path={path} />
    </div>
  );
}
