"use client";

import { Command } from "cmdk";
import { Box, type LucideIcon, Package, PencilLine, Plus, Search, Workflow } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { useTheme } from "next-themes";
import { Dialog } from "radix-ui";
import { useEffect, useState } from "react";
import { useApps } from "@/components/apps/queries";
import { describeHook } from "@/components/drafting/use-hook-request";
import { packLink, usePacks } from "@/components/packs/queries";
import { usePipelines } from "@/components/pipelines/queries";
import { settingsSections } from "@/components/settings/sections";
import { DialogOverlay } from "@/components/ui/dialog";
import { hasWords } from "@/components/ui/has-words";
import { Kbd } from "@/components/ui/kbd";
import { limits } from "@/lib/core/limits";
import { navItems } from "./nav-items";
import { themes } from "./themes";
import { useAllowed, useIsAdmin } from "./viewer";

type Choice = { label: string; detail?: string; icon: LucideIcon } & ({ href: string } | { run(): void });

export function CommandPalette({ open, onOpenChange }: { open: boolean; onOpenChange(open: boolean): void }) {
  useEffect(() => {
    function toggle(event: KeyboardEvent) {
      if (event.key !== "k" || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      onOpenChange(!open);
    }
    addEventListener("keydown", toggle);
    return () => removeEventListener("keydown", toggle);
  }, [open, onOpenChange]);

  return (
    <Dialog.Root open={open} onOpenChange={onOpenChange}>
      <Dialog.Portal>
        <DialogOverlay />
        <Dialog.Content
          aria-describedby={undefined}
          className="floating fixed inset-x-0 top-[14dvh] mx-auto w-[calc(100vw-2rem)] max-w-lg overflow-hidden"
        >
          <Dialog.Title className="sr-only">Search</Dialog.Title>
          <Choices onDone={() => onOpenChange(false)} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/**
 * The choice that drafts a hook from the typed text. The text is its detail, so the search always matches it. A single
 * word is left out, since it is more likely the start of a name.
 */
function fromWords(appId: string | undefined, typed: string): Choice {
  const words = /\s/.test(typed) ? typed : undefined;
  return { label: "Draft a hook from words", detail: words, icon: PencilLine, run: () => describeHook(appId, words) };
}

const textOf = ({ label, detail = "" }: Choice) => `${label} ${detail}`.trim();

function Choices({ onDone }: { onDone(): void }) {
  const router = useRouter();
  const { setTheme } = useTheme();
  const [search, setSearch] = useState("");
  const { appId } = useParams<{ appId?: string }>();
  const isAdmin = useIsAdmin();
  // What is typed may be a sentence for a hook, and no name is that long.
  const byName = { search: search.trim().slice(0, 100), limit: 6 };
  const apps = useApps(byName).data?.apps ?? [];
  const packs = usePacks(byName).data?.packs ?? [];
  const pipelines = usePipelines(byName).data?.pipelines ?? [];

  const groups: Record<string, Choice[]> = {
    "Go to": navItems,
    Apps: useAllowed([
      ...apps.map(({ appId, name }) => ({ label: name, detail: appId, icon: Box, href: `/apps/${appId}` })),
      { label: "New app", icon: Plus, href: "/apps/new", adminOnly: true },
    ]),
    Packs: useAllowed([
      ...packs.map(({ name }) => ({ label: name, icon: Package, href: packLink(name) })),
      { label: "New pack", icon: Plus, href: "/packs/new", adminOnly: true },
    ]),
    Pipelines: [
      ...pipelines.map(({ id, name }) => ({ label: name, icon: Workflow, href: `/pipelines/${id}` })),
      { label: "New pipeline", icon: Plus, href: "/pipelines/new" },
    ],
    Settings: useAllowed(settingsSections),
    Appearance: themes.map(({ name, label, icon }) => ({ label, icon, run: () => setTheme(name) })),
    Hooks: isAdmin ? [fromWords(appId, search.trim())] : [],
  };

  const listed = Object.entries(groups)
    .map(([heading, choices]) => [heading, choices.filter((choice) => hasWords(textOf(choice), search))] as const)
    .filter(([, choices]) => choices.length > 0);
  const values = listed.flatMap(([, choices]) => choices.map(textOf));
  // Apps, packs and pipelines arrive after the typing, so the first choice is selected whenever the list changes.
  const list = values.join("\n");
  const [selected, setSelected] = useState<{ list: string; value: string }>();

  function choose(choice: Choice) {
    onDone();
    if ("href" in choice) router.push(choice.href);
    else choice.run();
  }

  return (
    <Command
      label="Search"
      loop
      vimBindings={false}
      shouldFilter={false}
      value={selected?.list === list ? selected.value : (values[0] ?? "")}
      onValueChange={(value) => setSelected({ list, value })}
    >
      <div className="flex items-center gap-2.5 border-b px-3.5">
        <Search className="text-muted" />
        <Command.Input
          value={search}
          onValueChange={setSearch}
          maxLength={limits.draftRequestLength}
          placeholder={isAdmin ? "Go to anything, or describe a hook…" : "Go to a page, an app, a pack or a pipeline…"}
          className="h-11 min-w-0 flex-1 text-base outline-none placeholder:text-muted"
        />
        <Kbd>Esc</Kbd>
      </div>
      <Command.List className="max-h-[min(24rem,60dvh)] scroll-py-1.5 overflow-y-auto p-1.5">
        <Command.Empty className="py-8 text-center text-muted">Nothing has that name.</Command.Empty>
        {listed.map(([heading, choices]) => (
          <Command.Group
            key={heading}
            value={heading}
            heading={<p className="px-2 py-1.5 text-muted text-xs">{heading}</p>}
          >
            {choices.map((choice) => {
              const value = textOf(choice);
              return (
                <Command.Item key={value} value={value} onSelect={() => choose(choice)} className="menu-row">
                  <choice.icon className="text-muted" />
                  <span className="min-w-1/2 flex-1 truncate">{choice.label}</span>
                  <span className="truncate font-mono text-muted text-xs">{choice.detail}</span>
                </Command.Item>
              );
            })}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}
