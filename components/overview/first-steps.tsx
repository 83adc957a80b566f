"use client";

import { ArrowRight, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useStartExample } from "@/components/apps/use-start-example";
import { hookLink } from "@/components/audit/address";
import { Button, type ButtonProps, LinkButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Section } from "@/components/ui/page-header";
import { type FirstStep, firstSteps, type Guide } from "@/lib/core/first-steps";
import { stepWords, useGuide } from "./use-guide";

interface FirstStepsProps {
  rendered: Guide | null;
  /** The app that the first step opens a chat with. */
  exampleId: string;
  /** The app that is offered for guarding an outside agent. */
  guardExampleId: string;
}

export function FirstSteps({ rendered, exampleId, guardExampleId }: FirstStepsProps) {
  const { guide, note } = useGuide(rendered);
  if (!guide) return null;

  const { done, hook } = guide;
  const next = firstSteps.find((step) => !done.includes(step));
  const editor = hook && `${hookLink(hook.appId, hook.hookId)}&guide=1`;
  const look = (step: FirstStep) => (step === next ? "primary" : done.includes(step) ? "ghost" : "secondary");
  const controls: Record<FirstStep, ReactNode> = {
    run: <RunExample appId={exampleId} label="Start a chat" variant={look("run")} />,
    open: <StepLink href={editor} label="Open the hook" variant={look("open")} />,
    change: <StepLink href={editor} label="Edit the hook" variant={look("change")} />,
    backtest: <StepLink href={editor && `${editor}&panel=backtest`} label="Backtest" variant={look("backtest")} />,
    model: <StepLink href="/settings/model" label="Choose a model" variant={look("model")} />,
  };
  const dismiss = (
    <Button size="sm" variant="ghost" onClick={() => note("dismissed")}>
      Dismiss
    </Button>
  );

  return (
    <Section title="First steps" description={`${done.length} of ${firstSteps.length} done`} actions={dismiss}>
      <ol aria-label="First steps" className="card divide-y">
        {firstSteps.map((step, index) => (
          <li
            key={step}
            aria-current={step === next ? "step" : undefined}
            className="grid grid-cols-[1.25rem_1fr] items-center gap-x-3 gap-y-2 px-4 py-2.5 sm:grid-cols-[1.25rem_1fr_auto]"
          >
            {done.includes(step) ? (
              <CircleCheck role="img" aria-label="Done" className="size-5! text-success" />
            ) : (
              <span
                aria-hidden
                className={cn(
                  "grid size-5 place-items-center rounded-full border text-xs tabular-nums",
                  step === next ? "border-accent text-accent" : "border-line-strong text-muted",
                )}
              >
                {index + 1}
              </span>
            )}
            <div>
              <p className={done.includes(step) ? "text-muted" : "font-medium"}>{stepWords[step].title}</p>
              {!done.includes(step) && <p className="text-muted text-xs">{stepWords[step].detail}</p>}
            </div>
            <div className={cn("max-sm:col-start-2", step !== next && "max-sm:hidden")}>{controls[step]}</div>
          </li>
        ))}
      </ol>
      <div className="card flex flex-wrap items-center justify-between gap-x-3 gap-y-2 px-4 py-2.5">
        <div>
          <p className="font-medium">Already use a coding agent?</p>
          <p className="text-muted text-xs">Use the built-in packs to protect your git history, files and secrets.</p>
        </div>
        <RunExample appId={guardExampleId} label="Guard my coding agent" variant="secondary" />
      </div>
    </Section>
  );
}

type Look = Pick<ButtonProps, "variant">;

function RunExample({ appId, label, variant }: Look & { appId: string; label: string }) {
  const { start, starting } = useStartExample();
  return (
    <Button size="sm" variant={variant} loading={starting === appId} onClick={() => start(appId)}>
      {label} <ArrowRight />
    </Button>
  );
}

/** The link for one of the first steps. `href` is undefined until a hook has fired, so there is one to open. */
function StepLink({ href, label, variant }: Look & { href: string | undefined; label: string }) {
  if (!href) return <span className="text-muted text-xs">Run the example first</span>;
  return (
    <LinkButton size="sm" variant={variant} href={href}>
      {label} <ArrowRight />
    </LinkButton>
  );
}
