"use client";

import { SearchX } from "lucide-react";
import type { ComponentProps } from "react";
import { ListSearch } from "@/components/ui/list-search";
import { LoadedList } from "./loaded-list";

type SearchedListProps<Data extends object> = Omit<ComponentProps<typeof LoadedList<Data>>, "empty"> & {
  /** What one row is, such as "app". */
  noun: string;
  placeholder?: string;
};

/** A `LoadedList` under a search box. Its query takes the search text from `useSearch`. */
export function SearchedList<Data extends object>({ noun, placeholder, ...list }: SearchedListProps<Data>) {
  const empty = { icon: SearchX, title: `No ${noun} matches`, description: "Try a shorter search." };
  return (
    <div className="flex flex-col gap-3">
      <ListSearch label={`Search ${noun}s`} placeholder={placeholder} />
      <LoadedList {...list} empty={empty} />
    </div>
  );
}
