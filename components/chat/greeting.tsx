import { ArrowUpRight } from "lucide-react";
import type { Chat } from "@/app/api/responses";
import { Logo } from "@/components/shell/logo";
import { Markdown } from "@/components/ui/markdown";

interface GreetingProps {
  chat: Chat;
  /** Nothing has been sent yet. */
  isNew: boolean;
  onPick?(text: string, idempotencyKey: string): void;
}

export function Greeting({ chat: { appName, greeting, quickPrompts }, isNew, onPick }: GreetingProps) {
  if (!isNew) return greeting ? <Markdown text={greeting} className="text-muted" /> : null;
  return (
    <div className="m-auto flex w-full max-w-md flex-col items-center gap-3 py-6 motion-safe:animate-appear">
      <Logo className="mb-1 size-10" />
      <h2 className="wrap-anywhere text-center font-semibold text-xl tracking-tight">{appName}</h2>
      <Markdown
        text={greeting || "Send a message. Each tool call shows up here, with what the hooks did about it."}
        className="text-muted has-[>p:only-child]:text-balance has-[>p:only-child]:text-center"
      />
      {quickPrompts.length > 0 && (
        <ul aria-label="Quick prompts" className="card mt-4 w-full divide-y overflow-hidden shadow-xs">
          {quickPrompts.map(({ message, label = message }, index) => (
            <li key={label + message}>
              <button
                type="button"
                disabled={!onPick}
                onClick={() => onPick?.(message, `quick-prompt:${index}`)}
                className="group flex w-full items-center gap-3 px-3.5 py-2.5 text-left transition-colors hover:bg-hover/60 focus-visible:-outline-offset-2"
              >
                <span className="flex-1 truncate">{label}</span>
                <ArrowUpRight className="text-muted transition-colors group-hover:text-accent" />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
