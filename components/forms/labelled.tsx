"use client";

import { type ReactNode, useId } from "react";
import { cn } from "@/components/ui/cn";
import { Message } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { type ControlProps, useForm } from "./form-context";
import { missingValue, ProblemLines, UnappliedNote, useProblems } from "./problems";

/** One control with its label, and under it either its help or what is wrong with it. */
export function Labelled({ field, path, bare, inline, isQuiet, children }: ControlProps & LabelledProps) {
  const form = useForm();
  const problems = useProblems(path).filter(({ severity }) => !isQuiet || severity === "error");
  const isMissing = field.required && form.valueAt(path) === undefined && problems.length > 0;
  const notes = problems.length > 0 && (
    <span className="flex flex-col gap-1">
      <ProblemLines problems={isMissing ? [missingValue(path)] : problems} />
      <UnappliedNote path={path} />
      {isMissing && (
        <span className="text-muted">
          <Message text={field.description} />
        </span>
      )}
    </span>
  );
  const isError = !isMissing && problems.some(({ severity }) => severity === "error");
  return (
    <Field
      label={field.title}
      hint={notes || (field.description && !bare && <Message text={field.description} />)}
      error={isError && notes}
      className={cn(
        bare && "[&>label]:sr-only",
        inline && !bare && "grid grid-cols-[1fr_auto] items-center gap-x-3 gap-y-0.5 [&>p]:col-span-2",
      )}
    >
      {children}
    </Field>
  );
}

interface LabelledProps {
  /** Puts a small control beside its label. */
  inline?: boolean;
  /** Hides warnings, for a control that has its own notice about them. */
  isQuiet?: boolean;
  children: ReactNode;
}

/** Several controls under one label. */
export function Group({ field, bare, action, children }: ControlProps & { action?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <fieldset aria-labelledby={id} className="flex min-w-0 flex-col gap-1.5">
      <div className={cn("flex items-start justify-between gap-2", bare && "sr-only")}>
        <div className="min-w-0">
          <p id={id} className="font-medium">
            {field.title}
          </p>
          <p className="text-muted text-xs">
            <Message text={field.description} />
          </p>
        </div>
        {action}
      </div>
      {children}
    </fieldset>
  );
}
