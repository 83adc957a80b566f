"use client";

import { Menu, Search, X } from "lucide-react";
import { usePathname } from "next/navigation";
import { useState } from "react";
import { DescribeHookDialog } from "@/components/drafting/describe-hook-dialog";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Kbd } from "@/components/ui/kbd";
import { Link } from "@/components/ui/link";
import { AccountMenu } from "./account-menu";
import { CommandPalette } from "./command-palette";
import { Logo } from "./logo";
import { navItems } from "./nav-items";

const row = "flex h-9 items-center gap-2.5 rounded-md px-2 text-muted transition-colors hover:text-ink md:h-8";

/** A column at the left; on a phone, a bar at the top that expands. */
export function Sidebar({ email }: { email: string }) {
  const pathname = usePathname();
  const [expanded, setExpanded] = useState(false);
  const [searching, setSearching] = useState(false);
  const collapse = () => setExpanded(false);

  function search() {
    collapse();
    setSearching(true);
  }

  return (
    <aside aria-label="Sluice" className="flex shrink-0 flex-col border-b bg-panel md:w-52 md:border-r md:border-b-0">
      <div className="flex h-12 shrink-0 items-center justify-between px-4">
        <Link
          href="/"
          onClick={collapse}
          className="flex items-center gap-2 rounded font-semibold text-base tracking-tight"
        >
          <Logo /> Sluice
        </Link>
        <Button
          variant="ghost"
          size="icon"
          className="size-9 md:hidden"
          aria-label="Menu"
          aria-expanded={expanded}
          onClick={() => setExpanded(!expanded)}
        >
          {expanded ? <X /> : <Menu />}
        </Button>
      </div>
      <div className={cn("min-h-0 flex-1 flex-col gap-3 px-2 pb-2 md:flex", expanded ? "flex" : "hidden")}>
        <button type="button" onClick={search} className={cn(row, "shrink-0 border bg-raised px-1.75 shadow-xs")}>
          <Search /> <span className="flex-1 text-left">Search</span> <Kbd className="max-md:hidden">⌘K</Kbd>
        </button>
        <nav aria-label="Main" className="flex flex-1 flex-col gap-0.5">
          {navItems.map(({ href, label, icon: Icon, count: Count }) => (
            <Link
              key={href}
              href={href}
              onClick={collapse}
              aria-current={pathname === href || pathname.startsWith(`${href}/`) ? "page" : undefined}
              className={cn(row, "font-medium hover:bg-hover aria-[current]:bg-hover aria-[current]:text-ink")}
            >
              <Icon /> <span className="flex-1">{label}</span> {Count && <Count />}
            </Link>
          ))}
        </nav>
        <AccountMenu email={email} />
      </div>
      <CommandPalette open={searching} onOpenChange={setSearching} />
      <DescribeHookDialog />
    </aside>
  );
}
