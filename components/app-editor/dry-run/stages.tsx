"use client";

import { Ban, Hand, Scale } from "lucide-react";
import type { ReactNode } from "react";
import { highlightOf } from "@/components/app-editor/highlights";
import { useAppStore } from "@/components/app-editor/use-app-editor";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Message } from "@/components/ui/code";
import { JsonTree } from "@/components/ui/json-tree";
import { NodeIcon } from "@/components/ui/node-kind";
import type { Ask, HookStep } from "@/lib/core/decision/types";
import type { PlannedStep } from "@/lib/core/events/planned-action";
import type { JsonObject } from "@/lib/core/json";
import type { SimulatedHook, Stage } from "@/lib/core/simulation/dry-run";
import { approversInWords } from "@/lib/core/spec/approvers";
import { pathOfHook } from "@/lib/core/spec/graph/placed-packs";
import { hookEvents } from "@/lib/core/spec/hooks/events";

export function StageView({ stage }: { stage: Stage }) {
  switch (stage.type) {
    case "hooks":
      return (
        <StageItem icon={<NodeIcon kind="event" />} title={hookEvents[stage.event].title}>
          {stage.hooks.map((hook) => (
            <HookView key={hook.hookId} hook={hook} />
          ))}
        </StageItem>
      );
    case "rules":
      return (
        <StageItem icon={<Scale className="text-muted" />} title="Behaviour rules">
          {stage.rules.map(({ ruleId, action, message }) => (
            <p key={ruleId}>
              <span className="font-mono">{ruleId}</span>{" "}
              <Badge tone={action === "block" ? "danger" : "warning"}>{action}</Badge>{" "}
              <span className="text-muted">{message}</span>
            </p>
          ))}
        </StageItem>
      );
    case "approval":
      return (
        <StageItem icon={<Hand className="text-warning" />} title={whoIsAsked(stage)}>
          <p className="text-muted">{stage.reason} The rest assumes that they approve.</p>
        </StageItem>
      );
    case "tool":
      return (
        <StageItem icon={<NodeIcon kind="tool" />} title={`${stage.tool} runs`}>
          <JsonTree value={stage.params} />
        </StageItem>
      );
    case "refused":
      return (
        <StageItem icon={<Ban className="text-danger" />} title={`Refused by ${stage.by}`}>
          <p className="text-muted">{stage.reason}</p>
        </StageItem>
      );
  }
}

export function whoIsAsked({ approvers }: Pick<Ask, "approvers">): string {
  if (approvers.length === 0) return "A person is asked";
  return `Approval is asked of ${approvers.map(approversInWords).join(", then of ")}`;
}

/** One stage in a dry run's timeline. */
export function StageItem({ icon, title, children }: { icon: ReactNode; title: string; children: ReactNode }) {
  return (
    <li className="group flex gap-2.5">
      <div className="flex flex-col items-center gap-1 py-0.5">
        {icon}
        <span className="w-px flex-1 bg-line-strong group-last:hidden" />
      </div>
      <div className="wrap-anywhere min-w-0 flex-1 space-y-1.5 pb-3 text-xs/5">
        <h3 className="font-medium text-sm">{title}</h3>
        {children}
      </div>
    </li>
  );
}

const looks = {
  fired: { tone: "success", label: "Fires" },
  skipped: { tone: "neutral", label: "Skipped" },
  failed: { tone: "danger", label: "Fails" },
} as const;

function HookView({ hook }: { hook: SimulatedHook }) {
  const store = useAppStore();
  const { tone, label } = looks[highlightOf(hook).state];

  function select() {
    const { app, select } = store.getState();
    select(pathOfHook(app, hook.hookId) ?? null);
  }

  return (
    <div>
      <Badge tone={tone} className="mr-2 w-15 justify-center">
        {label}
      </Badge>
      <button type="button" onClick={select} className="mr-2 rounded text-left font-mono hover:underline">
        {hook.hookId}
      </button>
      <span className="text-muted">
        <Message text={hook.reason} />
      </span>
      {hook.type === "fired" && (
        <>
          {hook.steps.map((step, index) => (
            <StepView key={index} {...step} />
          ))}
          {[...new Set(hook.warnings)].map((warning) => (
            <p key={warning} className="mt-1 text-warning">
              {warning}
            </p>
          ))}
        </>
      )}
    </div>
  );
}

const outcomeWords = { asks: "Waits for approval first.", unreached: "Not reached, since an earlier action fails." };

export function StepView({ step, outcome }: Omit<HookStep, "hookId">) {
  const [title, values] = shown(step);
  return (
    <div className="mt-1.5 rounded-md border bg-panel px-2.5 py-1.5">
      <p className="flex items-center gap-1.5 font-medium">
        <NodeIcon kind={step.type === "call" ? "tool" : "action"} className="size-3.5" /> {title}
      </p>
      {Object.keys(values).length > 0 && <JsonTree value={values} />}
      {outcome.type !== "runs" && (
        <p className={cn(outcome.type === "fails" ? "text-danger" : "text-warning")}>
          <Message text={outcome.type === "fails" ? outcome.message : outcomeWords[outcome.type]} />
        </p>
      )}
    </div>
  );
}

function shown(step: PlannedStep): [title: string, values: JsonObject] {
  switch (step.type) {
    case "call":
      return [step.runOn ? "Runs on the agent's machine" : step.tool, step.params];
    case "gate":
      return step.allow ? ["Allow", {}] : ["Block", { reason: step.reason }];
    case "ask":
      return ["Ask for approval", { reason: step.reason, ...(step.approvers && { approvers: step.approvers }) }];
    case "rewrite_params":
    case "rewrite_result": {
      const { type, late: _, set, remove, ...more } = step;
      const title = type === "rewrite_params" ? "Change the arguments" : "Change the result";
      return [title, { ...set, ...(remove.length > 0 && { remove }), ...more }];
    }
    case "inject":
      return ["Tell the model", { role: step.role, text: step.text }];
    case "run_pipeline":
      return [`Start the pipeline ${step.name}`, step.inputs];
    case "notify":
      return ["Notify", { title: step.title, message: step.message }];
    case "log":
      return ["Log", { message: step.message }];
    case "compact":
      return ["Compact the context", {}];
    case "broken":
      return ["Can't be rendered", {}];
  }
}
