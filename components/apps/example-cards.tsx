"use client";

import { ArrowRight, ChevronRight } from "lucide-react";
import type { Example } from "@/app/api/responses";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { NodeIcon } from "@/components/ui/node-kind";
import { useStartExample } from "./use-start-example";

interface ExampleCardsProps {
  examples: Example[];
  /** Adds an "Edit first" button, which calls this with the example's text. */
  onEdit?(yaml: string): void;
}

export function ExampleCards({ examples, onEdit }: ExampleCardsProps) {
  const { start, starting } = useStartExample();

  return (
    <ul className="grid gap-3 lg:grid-cols-3">
      {examples.map(({ appId, name, description, yaml, hook, packs }) => (
        <li key={appId} className="card relative flex flex-col gap-3 p-4 transition-colors hover:border-line-strong">
          {hook && (
            <div className="flex items-center gap-1 font-mono">
              <Badge tone="event">
                <NodeIcon kind="event" /> {hook.event}
              </Badge>
              <ChevronRight className="size-3 text-muted" />
              <Badge tone="action">
                <NodeIcon kind="action" /> {hook.action}
              </Badge>
            </div>
          )}
          {!hook && packs.length > 0 && (
            <div className="flex items-center gap-1 font-mono">
              <Badge>{packs[0]}</Badge>
              {packs.length > 1 && <Badge>{packs.length - 1} more packs</Badge>}
            </div>
          )}
          <div className="flex-1 space-y-1">
            <h3 className="font-medium text-base">{name}</h3>
            <p className="text-muted">{description}</p>
          </div>
          <div className="flex gap-2">
            <Button
              aria-label={`Try it: ${name}`}
              className="after:absolute after:inset-0"
              loading={starting === appId}
              disabled={starting !== undefined}
              onClick={() => start(appId)}
            >
              Try it <ArrowRight />
            </Button>
            {onEdit && (
              <Button
                variant="ghost"
                className="relative"
                aria-label={`Edit first: ${name}`}
                onClick={() => onEdit(yaml)}
              >
                Edit first
              </Button>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
