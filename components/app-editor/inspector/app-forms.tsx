"use client";

import { Blocks, Bot, EyeOff, Info, Layers, ListChecks, ShieldCheck, SlidersHorizontal } from "lucide-react";
import { Tabs } from "radix-ui";
import { useRef } from "react";
import { useForm } from "@/components/forms/form-context";
import type { Path } from "@/lib/core/json";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { AgentsSection } from "./agents-section";
import { AppForm } from "./app-form";
import { BehaviorSection } from "./behavior-section";
import { ModulesSection } from "./modules-section";
import { PermissionsSection } from "./permissions-section";
import { AboutSection, MiddlewareSection, RuntimeSection } from "./plain-sections";
import { SecretsSection } from "./secrets-section";

/** A problem belongs to the last section whose path it starts with. */
const sections = [
  { name: "Agents", icon: Bot, Body: AgentsSection, path: ["agents"] },
  { name: "Modules", icon: Blocks, Body: ModulesSection, path: ["tools", "modules"] },
  { name: "Permissions", icon: ShieldCheck, Body: PermissionsSection, path: ["tools", "capabilities"] },
  { name: "Runtime", icon: SlidersHorizontal, Body: RuntimeSection, path: ["runtime"] },
  { name: "Middleware", icon: Layers, Body: MiddlewareSection, path: ["runtime", "middleware"] },
  { name: "Behaviour", icon: ListChecks, Body: BehaviorSection, path: ["security"] },
  { name: "Secrets", icon: EyeOff, Body: SecretsSection, path: ["security", "redact_secrets"] },
  { name: "About", icon: Info, Body: AboutSection, path: ["app"] },
];

/** Everything in an app but its hooks. */
export function AppForms() {
  const scroller = useRef<HTMLDivElement>(null);
  const toTop = () => scroller.current?.scrollTo({ top: 0 });
  return (
    <div ref={scroller} className="@container min-h-0 flex-1 overflow-y-auto">
      <AppForm>{(locked) => <Sections locked={locked} onSwitch={toTop} />}</AppForm>
    </div>
  );
}

function Sections({ locked, onSwitch }: { locked: boolean; onSwitch(): void }) {
  const sectionOf = (at: Path) =>
    at.includes("hooks") ? undefined : sections.findLast(({ path }) => startsWith(at, path));
  const withProblems = new Set(useForm().problems.map(({ path }) => sectionOf(path)));
  return (
    <Tabs.Root
      defaultValue="Agents"
      onValueChange={onSwitch}
      orientation="vertical"
      className="mx-auto flex max-w-4xl @xl:flex-row flex-col @xl:items-start @xl:gap-6 gap-4 @xl:p-6 p-4"
    >
      <Tabs.List
        aria-label="Parts of the app"
        className="@xl:sticky top-6 flex @xl:w-34 shrink-0 @xl:flex-col flex-wrap gap-0.5"
      >
        {sections.map((section) => (
          <Tabs.Trigger
            key={section.name}
            value={section.name}
            className="flex h-8 items-center gap-2 rounded-md px-2 font-medium text-muted transition-colors hover:text-ink aria-selected:bg-hover aria-selected:text-ink"
          >
            <section.icon className="@max-xl:hidden" /> {section.name}
            {withProblems.has(section) && <span aria-hidden className="ml-auto size-1.5 rounded-full bg-warning" />}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {sections.map(({ name, Body }) => (
        <Tabs.Content key={name} value={name} tabIndex={-1} className="min-w-0 flex-1 outline-none">
          <fieldset disabled={locked} className="flex min-w-0 flex-col gap-8">
            <Body />
          </fieldset>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
