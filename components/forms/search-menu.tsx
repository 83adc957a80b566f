"use client";

import { Command } from "cmdk";
import { Check, Search } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Message } from "@/components/ui/code";
import { hasWords } from "@/components/ui/has-words";
import { Popover } from "@/components/ui/popover";

export interface MenuChoice {
  value: string;
  label: string;
  /** Shown at the end of the row. */
  detail?: string;
  description?: string;
  group?: string;
  isChosen?: boolean;
}

interface SearchMenuProps {
  trigger: ReactElement;
  /** Such as "Search tools". */
  label: string;
  choices: MenuChoice[];
  onPick(value: string): void;
  /** When given, the search text can be picked as it is, under this label. */
  asTyped?(text: string): ReactNode;
  /** Runs in place of giving the focus back to the trigger. */
  onClosed?(): void;
}

export function SearchMenu({ trigger, onPick, onClosed, ...list }: SearchMenuProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Popover
      trigger={trigger}
      open={isOpen}
      onOpenChange={setOpen}
      align="start"
      aria-label={list.label}
      className="flex max-h-[min(26rem,var(--radix-popover-content-available-height))] w-86 max-w-[95vw] flex-col p-0"
      onCloseAutoFocus={(event) => {
        if (!onClosed) return;
        event.preventDefault();
        onClosed();
      }}
    >
      <Choices
        {...list}
        onPick={(value) => {
          setOpen(false);
          onPick(value);
        }}
      />
    </Popover>
  );
}

/** Descriptions are searched only if no name matches, so that typing a name and pressing Enter picks that choice. */
function matching(choices: MenuChoice[], search: string): MenuChoice[] {
  const has = (...texts: (string | undefined)[]) => hasWords(texts.join(" "), search);
  const named = choices.filter(({ label, value, detail }) => has(label, value, detail));
  return named.length > 0 ? named : choices.filter(({ label, description }) => has(label, description));
}

function Choices({ label, choices, onPick, asTyped }: Omit<SearchMenuProps, "trigger">) {
  const [search, setSearch] = useState("");
  const typed = search.trim();
  const shown = matching(choices, typed);
  return (
    <Command label={label} shouldFilter={false} loop vimBindings={false} className="flex min-h-0 flex-col">
      <div className="flex items-center gap-2 border-b px-3">
        <Search className="text-muted" />
        <Command.Input
          value={search}
          onValueChange={setSearch}
          placeholder={`${label}…`}
          className="h-9 min-w-0 flex-1 outline-none placeholder:text-muted"
        />
      </div>
      <Command.List className="scroll-py-1 overflow-y-auto p-1">
        <Command.Empty className="py-6 text-center text-muted">
          {typed ? "Nothing has that name." : "Type a name, then press Enter."}
        </Command.Empty>
        {[...new Set(shown.map(({ group }) => group))].map((group = "") => (
          <Command.Group
            key={group}
            value={group}
            heading={group && <p className="px-2 pt-1.5 pb-1 text-muted text-xs">{group}</p>}
          >
            {shown
              .filter((choice) => (choice.group ?? "") === group)
              .map(({ value, label, detail, description, isChosen }) => (
                <Command.Item key={value} value={value} onSelect={() => onPick(value)} className="menu-row py-1">
                  <div className="min-w-0 flex-1">
                    <p className="flex items-baseline justify-between gap-2">
                      <span className="truncate">{label}</span>
                      <span className="max-w-1/2 shrink-0 truncate font-mono text-muted text-xs">{detail}</span>
                    </p>
                    <p className="line-clamp-2 text-muted text-xs">{description && <Message text={description} />}</p>
                  </div>
                  {isChosen && <Check className="text-accent" />}
                </Command.Item>
              ))}
          </Command.Group>
        ))}
        {asTyped && typed && !shown.some(({ value }) => value === typed) && (
          <Command.Item value={`typed ${typed}`} onSelect={() => onPick(typed)} className="menu-row">
            {asTyped(typed)}
          </Command.Item>
        )}
      </Command.List>
    </Command>
  );
}
