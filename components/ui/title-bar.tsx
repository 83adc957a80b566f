import type { ReactNode } from "react";
import { Link } from "./link";

interface TitleBarProps {
  /** The list that the page belongs to. */
  parent: { href: string; label: string };
  /** Text is shown as the page's heading. */
  title: ReactNode;
  badges?: ReactNode;
  children?: ReactNode;
}

/** The top of a page that fills the window. */
export function TitleBar({ parent, title, badges, children }: TitleBarProps) {
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-5 border-b px-4">
      <div className="flex h-12 min-w-0 items-center gap-2 max-sm:flex-1">
        <Link href={parent.href} className="rounded text-muted hover:text-ink max-sm:hidden">
          {parent.label}
        </Link>
        <span aria-hidden className="text-muted max-sm:hidden">
          /
        </span>
        {typeof title === "string" ? <h1 className="max-w-64 truncate font-semibold text-base">{title}</h1> : title}
        {badges}
      </div>
      {children}
    </header>
  );
}
