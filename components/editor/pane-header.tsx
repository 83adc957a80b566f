import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";

interface PaneHeaderProps {
  title: string;
  onClose(): void;
  children?: ReactNode;
}

export function PaneHeader({ title, onClose, children }: PaneHeaderProps) {
  return (
    <header className="flex h-10 shrink-0 items-center gap-2 border-b pr-1.5 pl-3">
      <h2 className="shrink-0 font-medium">{title}</h2>
      <div className="flex min-w-0 flex-1 items-center gap-1.5">{children}</div>
      <IconButton icon={X} label={`Close ${title.toLowerCase()}`} onClick={onClose} />
    </header>
  );
}
