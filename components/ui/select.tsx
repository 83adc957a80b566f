"use client";

import { Check, ChevronsUpDown } from "lucide-react";
import { Select as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { useField } from "./field";

interface SelectProps<Value extends string> {
  value: Value | undefined;
  onValueChange(value: NoInfer<Value>): void;
  options: readonly { value: Value; label: ReactNode; description?: ReactNode }[];
  placeholder?: string;
  disabled?: boolean;
  className?: string;
  /** Overrides the id from the surrounding `Field`, for a field that has two controls. */
  id?: string;
  "aria-label"?: string;
}

export function Select<Value extends string>(props: SelectProps<Value>) {
  const { value, onValueChange, options, placeholder, disabled, className, ...aria } = props;
  return (
    <Radix.Root
      value={value ?? ""}
      disabled={disabled}
      // Inside a form, Radix reports an empty value when the chosen option is newer than its hidden select.
      onValueChange={(picked: Value) => picked && onValueChange(picked)}
    >
      <Radix.Trigger
        {...useField()}
        {...aria}
        className={cn("control flex h-8 items-center justify-between gap-2 data-placeholder:text-muted", className)}
      >
        <span className="truncate">
          <Radix.Value placeholder={placeholder} />
        </span>
        <ChevronsUpDown className="size-3.5 text-muted" />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          position="popper"
          sideOffset={4}
          className="floating max-h-[min(24rem,var(--radix-select-content-available-height))] min-w-(--radix-select-trigger-width) max-w-[min(28rem,95vw)]"
        >
          <Radix.Viewport className="p-1">
            {options.map((option) => (
              <Radix.Item key={option.value} value={option.value} className="menu-row py-1">
                <div className="flex-1">
                  <Radix.ItemText>{option.label}</Radix.ItemText>
                  {option.description && <p className="text-muted text-xs">{option.description}</p>}
                </div>
                <Radix.ItemIndicator>
                  <Check className="text-accent" />
                </Radix.ItemIndicator>
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
