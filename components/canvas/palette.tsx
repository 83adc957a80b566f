import { Command } from "cmdk";
import { ArrowLeft, Search } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { hasWords } from "@/components/ui/has-words";
import { Kbd } from "@/components/ui/kbd";
import { nodeKinds } from "@/components/ui/node-kind";
import { tones } from "@/components/ui/tones";
import { limits } from "@/lib/core/limits";
import type { Choice, Question } from "./commands";

/** A searchable menu of one or more pages. It closes when a choice returns no further question. */
export function Palette({ first, onDone }: { first: Question; onDone(): void }) {
  const [asked, setAsked] = useState<Question[]>([]);

  function pick(choice: Choice) {
    const next = choice.pick();
    if (next) setAsked([...asked, next]);
    else onDone();
  }

  const back = asked.length > 0 ? () => setAsked(asked.slice(0, -1)) : undefined;
  return <Page key={asked.length} question={asked.at(-1) ?? first} onPick={pick} onBack={back} />;
}

function Page({ question, onPick, onBack }: { question: Question; onPick(choice: Choice): void; onBack?(): void }) {
  const [search, setSearch] = useState("");
  const groups = matching(question, search).concat(question.forTyped?.(search.trim()) ?? []);
  return (
    <Command label={question.title} loop vimBindings={false} shouldFilter={false} className="flex min-h-0 flex-col">
      <div className="flex h-9 shrink-0 items-center gap-1 px-3 pt-1">
        {onBack && (
          <Button variant="ghost" size="icon" aria-label="Back" tabIndex={-1} className="-ml-1.5" onClick={onBack}>
            <ArrowLeft />
          </Button>
        )}
        <p className="flex-1 truncate font-medium">{question.title}</p>
        <Kbd>Esc</Kbd>
      </div>
      <div className="flex shrink-0 items-center gap-2 border-b px-3">
        <Search className="text-muted" />
        <Command.Input
          autoFocus
          value={search}
          onValueChange={setSearch}
          onKeyDown={({ key, repeat }) => key === "Backspace" && !search && !repeat && onBack?.()}
          maxLength={limits.draftRequestLength}
          placeholder={question.forTyped ? "Search, or say what it should do…" : "Search…"}
          className="h-9 min-w-0 flex-1 outline-none placeholder:text-muted"
        />
      </div>
      <Command.List className="scroll-py-1.5 overflow-y-auto p-1.5">
        <Command.Empty className="py-8 text-center text-muted">Nothing matches. Try another word.</Command.Empty>
        {groups.map(({ heading, choices }) => (
          <Command.Group
            key={heading}
            value={heading}
            heading={<p className="px-2 py-1.5 text-muted text-xs">{heading}</p>}
          >
            {choices.map((choice) => (
              <Row key={choice.code ?? choice.label} choice={choice} onPick={() => onPick(choice)} />
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}

function Row({ choice, onPick }: { choice: Choice; onPick(): void }) {
  const { kind, icon: Icon = nodeKinds[kind].icon, label, code, description, tag, refusal } = choice;
  return (
    <Command.Item
      value={`${kind} ${code ?? label}`}
      disabled={Boolean(refusal)}
      onSelect={onPick}
      className="menu-row gap-2.5 py-1.5"
    >
      <span className={cn("grid size-7 shrink-0 place-items-center rounded-md", tones[kind].tint)}>
        <Icon />
      </span>
      <span className="min-w-0 flex-1">
        <span className="flex items-center gap-2">
          <span className="shrink-0 font-medium">{label}</span>
          <span className="flex-1 truncate font-mono text-[11px] text-muted">{code !== label && code}</span>
          {tag && <Badge className="border bg-transparent font-normal">{tag}</Badge>}
        </span>
        <span title={refusal ?? description} className="block truncate text-muted text-xs">
          {(refusal ?? description)?.replaceAll("`", "")}
        </span>
      </span>
    </Command.Item>
  );
}

/** The choices that contain every search word. Matches in the name rank above matches in the description. */
function matching({ groups }: Question, search: string): Question["groups"] {
  const holds = (...texts: (string | undefined)[]) => hasWords(texts.join(" "), search);
  const rankOf = ({ label, code, refusal }: Choice) => (refusal ? 2 : holds(label, code) ? 0 : 1);
  return groups
    .map(({ heading, choices }) => ({
      heading,
      choices: choices
        .filter(({ label, code, description }) => holds(label, code, description))
        .sort((a, b) => rankOf(a) - rankOf(b)),
    }))
    .filter(({ choices }) => choices.length > 0)
    .sort((a, b) => Math.min(...a.choices.map(rankOf)) - Math.min(...b.choices.map(rankOf)));
}
