"use client";

import { Package } from "lucide-react";
import type { PackSummary } from "@/app/api/responses";
import { SearchedList } from "@/components/data/searched-list";
import { Badge, VersionBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { useSearch } from "@/components/ui/list-search";
import { usePage } from "@/components/ui/pager";
import { RowText } from "@/components/ui/row-text";
import { counted } from "@/lib/core/text";
import { packLink, usePacks } from "./queries";

export function PackList() {
  const query = usePacks({ search: useSearch(), page: usePage() });
  return (
    <SearchedList query={query} noun="pack" placeholder="Search by name or description">
      {({ packs }) => packs.map((pack) => <PackRow key={pack.name} pack={pack} />)}
    </SearchedList>
  );
}

function PackRow({ pack }: { pack: PackSummary }) {
  const users = pack.apps.length + pack.pinnedBy.length;
  return (
    <li>
      <Link href={packLink(pack.name)} className="list-row">
        <Package className="text-muted" />
        <RowText name={pack.name} detail={pack.description} />
        <PackBadges pack={pack} />
        <span className="@max-sm:hidden w-16 text-right text-muted text-xs">
          {users > 0 ? counted(users, "app") : "Not used"}
        </span>
      </Link>
    </li>
  );
}

export function PackBadges({ pack: { required, isBuiltIn, version } }: { pack: PackSummary }) {
  return (
    <>
      {required && <Badge tone="accent">Required</Badge>}
      {isBuiltIn && <Badge>Built in</Badge>}
      <VersionBadge version={version} />
    </>
  );
}
