"use client";

import { hashKey, type QueryKey, useMutation, useQueryClient } from "@tanstack/react-query";
import { useId } from "react";
import { toast } from "sonner";
import type { SluiceError } from "@/lib/core/errors";
import { type ActionResult, errorOf, throwUnreachable } from "./failure";

interface ActionOptions<Input, Value> {
  /** The queries that the action makes stale. */
  invalidates?: QueryKey[];
  onSuccess?(value: Value, input: Input): void;
  /** A failure is shown as a toast, unless this handles it or, as `"inline"`, says that the page shows `error`. */
  onError?: "inline" | ((error: SluiceError, input: Input) => void);
}

/** A server action as a React Query mutation. `mutate` does nothing while a call with the same input is under way. */
export function useAction<Input, Value>(
  action: (input: Input) => Promise<ActionResult<Value>>,
  { invalidates = [], onSuccess, onError = (error) => toast.error(error.message) }: ActionOptions<Input, Value> = {},
) {
  const client = useQueryClient();
  const mutationKey = [useId()];
  const mutation = useMutation({
    mutationKey,
    async mutationFn(input: Input) {
      const result = await action(input).catch(throwUnreachable);
      if (!result.ok) throw errorOf(result.error);
      return result.value;
    },
    async onSuccess(value, input) {
      onSuccess?.(value, input);
      await Promise.all(invalidates.map((queryKey) => client.invalidateQueries({ queryKey })));
    },
    onError: onError === "inline" ? undefined : onError,
  });

  // `isPending` can't do this: it changes only with the next render, which a second key press may come before.
  const mutate: typeof mutation.mutate = (...call) => {
    const input = hashKey([call[0]]);
    const same = client.isMutating({ mutationKey, predicate: ({ state }) => hashKey([state.variables]) === input });
    if (same === 0) mutation.mutate(...call);
  };
  return { ...mutation, mutate };
}
