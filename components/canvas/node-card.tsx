import { type Node, type NodeProps, useConnection } from "@xyflow/react";
import { CircleAlert, CircleCheck, CircleSlash, Ellipsis, TriangleAlert } from "lucide-react";
import { memo } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { nodeKinds } from "@/components/ui/node-kind";
import { ProgressBar } from "@/components/ui/progress-bar";
import { StatusIcon } from "@/components/ui/status-badge";
import { tones } from "@/components/ui/tones";
import { useCanvas } from "./canvas-context";
import {
  type Card,
  type CardBadge,
  type CardNote,
  heightOf,
  noteHeightOf,
  type PortName,
  summaryLineCountOf,
} from "./card";
import { Ports } from "./ports";

export type CardNode = Node<Card, "card">;

const looks = {
  off: "border-dashed bg-panel shadow-none [&_svg]:grayscale",
  reached: "border-success ring-3 ring-success/15",
  failed: "border-danger ring-3 ring-danger/15",
  warned: "border-warning/70",
  busy: "border-accent ring-3 ring-accent/20",
};

const shapes = { frame: "rounded-xl shadow-none", pill: "rounded-full" };

export const NodeCard = memo(function NodeCard(props: NodeProps<CardNode>) {
  const { id, data: card, selected, dragging, width = 0, height = 0 } = props;
  const { domIdOf, accepts, openMenu } = useCanvas();
  const asTarget = useConnection(({ fromHandle }) => {
    if (!fromHandle || fromHandle.nodeId === id) return undefined;
    return accepts({ nodeId: fromHandle.nodeId, name: fromHandle.id as PortName }, id) ? "open" : "closed";
  });

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset groups form controls, and a card has none.
    <div
      id={domIdOf(id)}
      role="group"
      aria-label={`${nodeKinds[card.kind].label} ${card.title}`}
      aria-current={selected}
      data-active={selected || undefined}
      className={cn("group relative size-full transition-opacity", asTarget === "closed" && "opacity-35")}
    >
      <div
        className={cn(
          "flex size-full flex-col overflow-hidden rounded-lg border border-line-strong bg-raised text-ink shadow-xs",
          card.shape && shapes[card.shape],
          card.shape === "frame" &&
            (card.kind === "failure" ? "border-danger/35 bg-danger/3" : "border-hook/35 bg-hook/4"),
          card.look && looks[card.look],
          card.look && card.shape && "ring-0",
          card.look === "off" && card.shape === "frame" && "bg-transparent",
          selected && "outline-2 outline-accent -outline-offset-1",
          asTarget === "open" && "border-accent hover:ring-4 hover:ring-accent/25",
          dragging && "opacity-90 shadow-lg",
        )}
      >
        {card.shape === "pill" && <Pill card={card} />}
        {card.shape === "frame" && <Frame card={card} width={width} />}
        {!card.shape && <Contents card={card} width={width} />}
      </div>
      <button
        type="button"
        tabIndex={-1}
        hidden={card.shape === "pill"}
        aria-label={`Menu of ${card.title}`}
        onClick={(event) => {
          event.stopPropagation();
          const { left, bottom } = event.currentTarget.getBoundingClientRect();
          openMenu(id, { x: left, y: bottom });
        }}
        className="nodrag pointer-events-auto absolute -top-2.5 right-3 grid h-4.5 w-6.5 place-items-center rounded-full border border-line-strong bg-raised text-muted opacity-0 hover:text-ink group-hover:opacity-100 group-data-active:opacity-100 in-data-fixed:hidden"
      >
        <Ellipsis className="size-3.5!" />
      </button>
      <Ports nodeId={id} card={card} width={width} height={height} />
    </div>
  );
});

function Pill({ card }: { card: Card }) {
  const { icon: Icon } = nodeKinds[card.kind];
  return (
    <div title={card.title} className="flex h-full items-center justify-center gap-1.5 px-2.5 text-[11px]">
      <Icon className={cn("size-3!", tones[card.kind].text)} />
      <span className={cn("truncate", card.isCode ? "font-mono" : "text-muted")}>{card.title}</span>
    </div>
  );
}

function Frame({ card, width }: { card: Card; width: number }) {
  return (
    <>
      <div
        data-heading
        style={{ height: heightOf(card, width) - 1 }}
        className="pointer-events-auto flex shrink-0 flex-col border-b bg-raised"
      >
        <Contents card={card} width={width} />
      </div>
      {card.emptyText && <p className="m-auto px-3 text-center text-muted text-xs">{card.emptyText}</p>}
    </>
  );
}

function Contents({ card, width }: { card: Card; width: number }) {
  const Icon = card.icon ?? nodeKinds[card.kind].icon;
  return (
    <>
      <div className="flex h-7.5 shrink-0 items-end gap-1.5 px-2.5 pb-0.5">
        <span className={cn("grid size-5 shrink-0 place-items-center rounded", tones[card.kind].tint)}>
          <Icon className="size-3!" />
        </span>
        <span
          title={card.title}
          className={cn(
            "min-w-0 flex-1 truncate font-medium",
            card.isCode && "font-mono text-xs/5",
            card.look === "off" && "text-muted",
          )}
        >
          {card.title}
        </span>
        {card.ordinal && <span className="text-muted text-xs/5 tabular-nums">{card.ordinal}</span>}
        {card.outcome && (
          <span className="flex h-5 items-center gap-1.5 text-muted text-xs tabular-nums">
            {card.outcome.took}
            <StatusIcon status={card.outcome.status} />
          </span>
        )}
      </div>
      <p
        title={card.summary}
        className={cn(
          "wrap-anywhere shrink-0 px-2.5 text-muted text-xs",
          summaryLineCountOf(card, width) > 1 ? "line-clamp-2" : "truncate",
        )}
      >
        {card.summary}
      </p>
      <Badges badges={card.badges} />
      <Badges badges={card.stats} />
      {card.progress && <ProgressBar progress={card.progress} className="h-6 shrink-0 px-2.5 pt-1.5" />}
      <div className="mt-auto">
        {card.notes.map((note) => (
          <Note key={note.text} note={note} height={noteHeightOf(note, width)} />
        ))}
      </div>
    </>
  );
}

function Badges({ badges = [] }: { badges?: CardBadge[] }) {
  if (badges.length === 0) return null;
  return (
    <div className="flex h-6 shrink-0 items-end gap-1 px-2.5">
      {badges.map(({ label, tone, hint }) => (
        <Badge key={label} tone={tone} title={hint ?? label} className="min-w-0 shrink px-1 text-[11px]">
          <span className="truncate">{label}</span>
        </Badge>
      ))}
    </div>
  );
}

const noteIcons = { neutral: CircleSlash, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

function Note({ note: { tone, text }, height }: { note: CardNote; height: number }) {
  const Icon = noteIcons[tone];
  return (
    <div title={text} style={{ height }} className={cn("flex gap-1.5 px-2.5 py-1 text-[11px]/4", tones[tone].tint)}>
      <Icon className="mt-0.5 size-3!" />
      <p className="wrap-anywhere line-clamp-3">{text}</p>
    </div>
  );
}
