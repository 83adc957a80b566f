"use client";

import { type ChangeEvent, type KeyboardEvent, useRef, useState } from "react";
import { useForm } from "./form-context";
import { usePendingField } from "./use-pending-field";

const clearAfterMs = 600;

/**
 * Props for a text box that writes on each keystroke. While it has the focus, it shows the typed text rather than the
 * parsed value. Emptying it is written after a delay, so that retyping a value keeps its key's position and comment in
 * the file.
 */
export function useTyping(stored: string, write: (text: string) => void) {
  const form = useForm();
  const [typed, setTyped] = useState<string>();
  const clearing = useRef<ReturnType<typeof setTimeout>>(undefined);

  function send(text: string) {
    clearTimeout(clearing.current);
    clearing.current = undefined;
    form.startTyping();
    write(text);
  }

  function flush() {
    if (clearing.current !== undefined) send("");
  }

  usePendingField(
    typed === "" &&
      stored !== "" && {
        problem: "This field can't be left empty.",
        finish: flush,
        discard: () => setTyped(undefined),
      },
  );

  return {
    value: typed ?? stored,
    autoComplete: "off",
    spellCheck: false,
    onChange({ target: { value } }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) {
      setTyped(value);
      if (value === "") clearing.current = setTimeout(flush, clearAfterMs);
      else send(value);
    },
    onKeyDown({ key, ctrlKey, metaKey }: KeyboardEvent) {
      if (ctrlKey || metaKey || key === "Enter") flush();
      if ((ctrlKey || metaKey) && /^s$/i.test(key)) form.endTyping();
      if ((ctrlKey || metaKey) && /^[zy]$/i.test(key)) setTyped(undefined);
    },
    onBlur() {
      flush();
      form.endTyping();
      setTyped(undefined);
    },
  };
}
