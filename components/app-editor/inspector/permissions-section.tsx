"use client";

import { ShieldCheck, Undo2 } from "lucide-react";
import { RadioGroup } from "radix-ui";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { SelectControl } from "@/components/forms/choice-controls";
import { Fields } from "@/components/forms/fields";
import { useForm } from "@/components/forms/form-context";
import { Problems } from "@/components/forms/problems";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import { tones } from "@/components/ui/tones";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import {
  allowAllIfUnset,
  isForHooksOnly,
  listedPolicy,
  type Permission,
  setForHooksOnly,
  setPolicy,
} from "@/lib/core/forms/permissions";
import { checkCapabilities } from "@/lib/core/rules/capability-gates";
import { capabilitiesSchema } from "@/lib/core/spec/capabilities";
import { toolsByModule } from "./agent-modules";
import { plainReason } from "./capability-notices";
import { Section } from "./section";

const path = ["tools", "capabilities"];
const inGrid = ["grant", "approve", "deny", "hidden_actions", "hidden_modules"];
const columns = [
  { policy: "grant", verdict: "allowed", label: "Allow", tint: tones.success.tint },
  { policy: "approve", verdict: "ask", label: "Ask", tint: tones.warning.tint },
  { policy: "deny", verdict: "refused", label: "Deny", tint: tones.danger.tint },
] as const;
const defaultPolicies = [
  { value: "auto", label: "Allow" },
  { value: "approve", label: "Ask" },
  { value: "block", label: "Deny" },
];

export function PermissionsSection() {
  const form = useForm();
  const app = useAppEditor((state) => state.app);
  const tools = useAppEditor((state) => state.tools);

  return (
    <>
      <Section title="Permissions" description="What happens when a model or a hook calls each tool.">
        {inGrid.map((key) => (
          <Problems key={key} path={[...path, key]} />
        ))}
        {tools.length === 0 && (
          <EmptyState
            icon={ShieldCheck}
            title="No tools yet"
            description="Turn on a module, and its tools appear here."
          />
        )}
        {toolsByModule(tools).map(([module, own]) => (
          <div key={module} className="card divide-y">
            <p className="flex justify-between rounded-t-lg bg-panel px-3 py-1.5">
              <span className="font-medium">{module}</span>
              <span className="text-muted text-xs/5">Hooks only</span>
            </p>
            {own.map((tool) => (
              <ToolRow key={tool.id} tool={tool} />
            ))}
          </div>
        ))}
      </Section>
      <Section title="Defaults" description="For a tool that has no choice of its own above.">
        {app.tools.capabilities ? (
          <Fields
            schema={capabilitiesSchema}
            path={path}
            omit={inGrid}
            common={["default_policy", "max_risk_level"]}
            controls={{
              default_policy: ({ field, path }) => (
                <SelectControl field={{ ...field, description: "" }} path={path} choices={defaultPolicies} isExplicit />
              ),
            }}
          />
        ) : (
          <Notice
            action={
              <Button size="sm" onClick={() => form.edit(allowAllIfUnset(app))}>
                Change the defaults
              </Button>
            }
          >
            Every tool runs without asking.
          </Notice>
        )}
      </Section>
    </>
  );
}

function ToolRow({ tool }: { tool: ToolDeclaration }) {
  const form = useForm();
  const app = useAppEditor((state) => state.app);
  const tools = useAppEditor((state) => state.tools);
  const toolbox = { app, tools };
  const verdict = checkCapabilities({ app, agent: { id: "", modules: [] }, tool, by: { type: "hook" } });
  const current = columns.find((column) => column.verdict === verdict.type);
  const isListed = listedPolicy(app, tool) !== undefined;
  const isHidden = isForHooksOnly(app, tool) || tool.internal === true;
  const refusals = app.agents
    .map((agent) => checkCapabilities({ app, agent, tool, by: { type: isHidden ? "hook" : "agent" } }))
    .filter(({ type }) => type === "refused" && verdict.type !== "refused");
  const origin = isListed
    ? ""
    : verdict.type === "refused" && verdict.gate === "gate2_risk"
      ? " · over the limit"
      : " · by default";

  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 px-3 py-2">
      <div className="min-w-0 flex-1 basis-28" title={tool.description}>
        <p className="truncate font-mono text-xs/5">{tool.id}</p>
        <p className="text-muted text-xs first-letter:uppercase">
          {tool.risk} risk{origin}
        </p>
        {[...new Set(refusals.map(plainReason))].map((reason) => (
          <p key={reason} className="text-warning text-xs">
            {reason}
          </p>
        ))}
      </div>
      <IconButton
        label={`Leave ${tool.id} to the default`}
        className={cn(!isListed && "invisible")}
        onClick={() => form.edit(setPolicy(toolbox, tool, undefined))}
      >
        <Undo2 className="size-3.5!" />
      </IconButton>
      <RadioGroup.Root
        aria-label={tool.id}
        orientation="horizontal"
        value={current?.policy}
        onValueChange={(policy: Permission) => form.edit(setPolicy(toolbox, tool, policy))}
        className="flex rounded-md border p-0.5"
      >
        {columns.map((column) => (
          <RadioGroup.Item
            key={column.policy}
            value={column.policy}
            className={cn(
              "h-6 w-13 rounded font-medium text-xs transition-colors",
              column === current ? column.tint : "text-muted hover:text-ink",
            )}
          >
            {column.label}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
      <Switch
        aria-label={`${tool.id} is for hooks only`}
        className="mr-3.5 ml-5"
        checked={isHidden}
        disabled={tool.internal}
        onCheckedChange={(isOn) => form.edit(setForHooksOnly(toolbox, tool, isOn))}
      />
    </div>
  );
}
