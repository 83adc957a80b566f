import { ArrowRight, Plus } from "lucide-react";
import { Fragment } from "react";
import type { RunAction } from "@/components/canvas/canvas";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { NodeIcon } from "@/components/ui/node-kind";
import { tones } from "@/components/ui/tones";
import { recipeChoices } from "./choices";
import type { Editing } from "./editing";
import { askNewHook } from "./questions";

const parts = [
  { kind: "event", word: "When" },
  { kind: "hook", word: "If" },
  { kind: "action", word: "Do" },
] as const;

export function FirstHook({ editing, respond }: { editing: Editing; respond: RunAction }) {
  return (
    <div className="@container m-auto flex w-full max-w-xl flex-col items-center p-6 text-center">
      <div aria-hidden className="mb-5 flex items-center gap-2">
        {parts.map(({ kind, word }, index) => (
          <Fragment key={kind}>
            {index > 0 && <ArrowRight className="text-muted" />}
            <span className="card flex h-8 items-center gap-1.5 px-2.5 font-medium shadow-xs">
              <NodeIcon kind={kind} />
              {word}
            </span>
          </Fragment>
        ))}
      </div>
      <h2 className="font-semibold text-base">No hooks yet</h2>
      <p className="mt-1 max-w-sm text-balance text-muted">
        A hook runs every time its event happens, whatever the model decides.
      </p>
      <Button
        variant="primary"
        className="mt-4"
        onClick={(event) => respond(() => askNewHook(editing), event.currentTarget)}
      >
        <Plus />
        Add hook
      </Button>
      <h3 className="mt-8 mb-2.5 text-muted text-xs">Or start from a recipe</h3>
      <div className="grid w-full @md:grid-cols-2 gap-2">
        {recipeChoices(editing).map(({ label, description, icon: Icon, pick }) => (
          <button
            key={label}
            type="button"
            onClick={(event) => respond(pick, event.currentTarget)}
            className="card flex items-start gap-2.5 p-2.5 text-left shadow-xs transition-colors hover:border-line-strong hover:bg-hover"
          >
            <span className={cn("grid size-8 shrink-0 place-items-center rounded-md", tones.hook.tint)}>
              <Icon />
            </span>
            <span>
              <span className="block font-medium leading-4">{label}</span>
              <span className="mt-0.5 block text-muted text-xs">{description}</span>
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
