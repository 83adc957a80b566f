"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Popover } from "@/components/ui/popover";
import { type Address, goTo, useAddress } from "./address";
import { FilterChip } from "./filter-chip";
import { formatTime, periodOptions } from "./time-words";

const anyTime = { last: undefined, from: undefined, to: undefined };

export function TimeFilter() {
  const { last, from, to } = useAddress();
  const [isOpen, setOpen] = useState(false);
  const parts = [
    periodOptions.find(({ value }) => value === last)?.label ?? last,
    from && `from ${formatTime(from)}`,
    to && `until ${formatTime(to)}`,
  ];

  function choose(range: Address) {
    goTo({ ...anyTime, ...range });
    setOpen(false);
  }

  function submit(values: FormData) {
    const filled = [...values].filter(([, value]) => value);
    choose(Object.fromEntries(filled.map(([name, value]) => [name, new Date(String(value)).toISOString()])));
  }

  return (
    <FilterChip label="Time" value={parts.filter(Boolean).join(" ")} onClear={() => goTo(anyTime)}>
      {(trigger) => (
        <Popover trigger={trigger} open={isOpen} onOpenChange={setOpen} align="start" aria-label="Filter by time">
          <div className="grid grid-cols-2 gap-1.5">
            {periodOptions.map(({ value, label }) => (
              <Button key={value} size="sm" onClick={() => choose({ last: value })}>
                {label}
              </Button>
            ))}
          </div>
          <ClientForm onSubmit={submit} className="mt-3 flex flex-col gap-2 border-t pt-3">
            <Field label="From">
              <Input type="datetime-local" name="from" max={latest} defaultValue={localOf(from)} />
            </Field>
            <Field label="Until">
              <Input type="datetime-local" name="to" max={latest} defaultValue={localOf(to)} />
            </Field>
            <Button type="submit" size="sm" variant="primary" className="self-end">
              Apply
            </Button>
          </ClientForm>
        </Popover>
      )}
    </FilterChip>
  );
}

const latest = "9999-01-01T00:00";

function localOf(time = ""): string {
  const at = new Date(time);
  const shifted = at.getTime() - at.getTimezoneOffset() * 60_000;
  return Number.isNaN(shifted) ? "" : new Date(shifted).toISOString().slice(0, 16);
}
