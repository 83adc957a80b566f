"use client";

import { Package, SearchX } from "lucide-react";
import Link from "next/link";
import type { PackSummary } from "@/app/api/responses";
import { LoadedList } from "@/components/data/loaded-list";
import { Badge } from "@/components/ui/badge";
import { ListSearch, useSearch } from "@/components/ui/list-search";
import { usePage } from "@/components/ui/pager";
import { counted } from "@/lib/core/text";
import { packLink, usePacks } from "./queries";

export function PackList() {
  const query = usePacks({ search: useSearch(), page: usePage() });
  return (
    <div className="flex flex-col gap-3">
      <ListSearch label="Search packs" placeholder="Search by name or description" />
      <LoadedList
        query={query}
        empty={{ icon: SearchX, title: "No pack matches", description: "Try a shorter search." }}
      >
        {({ packs }) => packs.map((pack) => <PackRow key={pack.name} pack={pack} />)}
      </LoadedList>
    </div>
  );
}

function PackRow({ pack }: { pack: PackSummary }) {
  const users = pack.apps.length + pack.pinnedBy.length;
  return (
    <li>
      <Link href={packLink(pack.name)} className="list-row">
        <Package className="text-muted" />
        <div className="min-w-0 flex-1">
          <p className="truncate font-medium">{pack.name}</p>
          {pack.description && <p className="truncate text-muted text-xs">{pack.description}</p>}
        </div>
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
      <Badge className="font-mono" title={`Version ${version}`}>
        v{version}
      </Badge>
    </>
  );
}
