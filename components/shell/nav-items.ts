import {
  Activity,
  Boxes,
  House,
  Inbox,
  type LucideIcon,
  MessagesSquare,
  Package,
  ScrollText,
  Settings,
  Workflow,
} from "lucide-react";
import type { ComponentType } from "react";
import { InboxCount } from "@/components/inbox/inbox-count";

interface NavItem {
  href: string;
  label: string;
  icon: LucideIcon;
  /** Shown after the label. */
  count?: ComponentType;
}

/** The sidebar and the command palette both list these. */
export const navItems: NavItem[] = [
  { href: "/", label: "Overview", icon: House },
  { href: "/apps", label: "Apps", icon: Boxes },
  { href: "/packs", label: "Packs", icon: Package },
  { href: "/sessions", label: "Chats", icon: MessagesSquare },
  { href: "/pipelines", label: "Pipelines", icon: Workflow },
  { href: "/runs", label: "Runs", icon: Activity },
  { href: "/audit", label: "Audit", icon: ScrollText },
  { href: "/inbox", label: "Inbox", icon: Inbox, count: InboxCount },
  { href: "/settings", label: "Settings", icon: Settings },
];
