"use client";

import { Boxes } from "lucide-react";
import type { ReactNode } from "react";
import { SearchedList } from "@/components/data/searched-list";
import { useIsAdmin } from "@/components/shell/viewer";
import { EmptyState } from "@/components/ui/empty-state";
import { useSearch } from "@/components/ui/list-search";
import { usePage } from "@/components/ui/pager";
import { AppRow } from "./app-row";
import { useApps } from "./queries";

export function AppList({ examples }: { examples: ReactNode }) {
  const search = useSearch();
  const page = usePage();
  const isAdmin = useIsAdmin();
  const query = useApps({ search, page });

  if (query.data?.apps.length === 0 && !query.isPlaceholderData && !search && page === 1) {
    return (
      <>
        <EmptyState
          className="card"
          icon={Boxes}
          title="No apps yet"
          description={
            isAdmin ? "Import a YAML file with New app, or try one of the examples below." : "Ask an admin to add one."
          }
        />
        {isAdmin && examples}
      </>
    );
  }

  return (
    <SearchedList query={query} noun="app" placeholder="Search by name or id">
      {({ apps }) => apps.map((app) => <AppRow key={app.appId} app={app} />)}
    </SearchedList>
  );
}
