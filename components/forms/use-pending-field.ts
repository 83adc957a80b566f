"use client";

import { useLayoutEffect, useRef } from "react";
import { type PendingField, useForm } from "./form-context";

/** For a field that writes its text later than it is typed. Pass `pending` for as long as the file lacks that text. */
export function usePendingField(pending: PendingField | false): void {
  const { addPendingField } = useForm();
  const latest = useRef(pending || undefined);
  useLayoutEffect(() => {
    latest.current = pending || undefined;
  });

  const problem = pending ? pending.problem : undefined;
  useLayoutEffect(() => {
    if (problem === undefined) return;
    return addPendingField({
      problem,
      finish: () => latest.current?.finish(),
      discard: () => latest.current?.discard(),
    });
  }, [addPendingField, problem]);
}
