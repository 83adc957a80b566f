"use client";

import { ArrowDown, ArrowUp, X } from "lucide-react";
import { IconButton } from "@/components/ui/button";
import type { Path } from "@/lib/core/json";
import { useForm } from "./form-context";

interface ItemActionsProps {
  /** The path of the list. */
  path: Path;
  index: number;
  count: number;
  name: string;
}

/** Buttons that move or remove an item of a list. Removing the only item also removes the list's key. */
export function ItemActions({ path, index, count, name }: ItemActionsProps) {
  const form = useForm();
  const move = (to: number) => form.change({ type: "move", path: [...path, index], index: to });
  return (
    <div className="ml-1 flex h-8 items-center *:size-6">
      {count > 1 && (
        <>
          <IconButton icon={ArrowUp} label={`Move ${name} up`} disabled={index === 0} onClick={() => move(index - 1)} />
          <IconButton
            icon={ArrowDown}
            label={`Move ${name} down`}
            disabled={index === count - 1}
            onClick={() => move(index + 1)}
          />
        </>
      )}
      <IconButton
        icon={X}
        label={`Remove ${name}`}
        onClick={() => form.set(count > 1 ? [...path, index] : path, undefined)}
      />
    </div>
  );
}
