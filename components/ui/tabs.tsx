"use client";

import { usePathname } from "next/navigation";
import { Tabs as Radix } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { Link } from "./link";

const list = "flex h-9 shrink-0 gap-1 overflow-x-auto border-b";
const tab = cn(
  "flex items-center gap-1.5 whitespace-nowrap border-transparent border-y-2 px-2.5 font-medium text-muted",
  "transition-colors hover:text-ink focus-visible:-outline-offset-2",
  "aria-selected:border-b-accent aria-selected:text-ink aria-[current=page]:border-b-accent aria-[current=page]:text-ink",
);

export const Tabs = Radix.Root;
export const TabPanel = Radix.Content;

export function TabList({ className, ...props }: ComponentProps<typeof Radix.List>) {
  return <Radix.List className={cn(list, className)} {...props} />;
}

export function Tab({ className, ...props }: ComponentProps<typeof Radix.Trigger>) {
  return <Radix.Trigger className={cn(tab, className)} {...props} />;
}

interface LinkTabsProps {
  label: string;
  tabs: readonly { href: string; label: ReactNode }[];
  className?: string;
}

/** Tabs that are pages. The current one is the last whose address starts the page's own. */
export function LinkTabs({ label, tabs, className }: LinkTabsProps) {
  const pathname = usePathname();
  const current = tabs.findLast(({ href }) => `${pathname}/`.startsWith(`${href}/`));
  return (
    <nav aria-label={label} className={cn(list, className)}>
      {tabs.map((item) => (
        <Link key={item.href} href={item.href} aria-current={item === current ? "page" : undefined} className={tab}>
          {item.label}
        </Link>
      ))}
    </nav>
  );
}
