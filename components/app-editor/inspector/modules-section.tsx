"use client";

import { Control } from "@/components/forms/control";
import { Fields } from "@/components/forms/fields";
import { useForm } from "@/components/forms/form-context";
import { Problems, useProblems } from "@/components/forms/problems";
import { Disclosure } from "@/components/ui/disclosure";
import { Switch } from "@/components/ui/switch";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import { type ModuleDeclaration, splitToolId } from "@/lib/core/catalog/tool";
import { moduleEntrySchema } from "@/lib/core/spec/app";
import { describeFields } from "@/lib/core/spec/describe";
import { constraintsSchemaOf } from "@/lib/core/spec/spellings/module-entries";
import { McpServers } from "./mcp-servers";
import { Section } from "./section";

export function ModulesSection() {
  return (
    <Section title="Modules" description="Where the app's tools come from. Permissions says which of them may run.">
      <Problems path={["tools", "modules"]} shownBelow={moduleDeclarations.map(({ id }) => id)} />
      <div className="card divide-y">
        {moduleDeclarations.map((module) => (
          <ModuleRow key={module.id} module={module} />
        ))}
      </div>
    </Section>
  );
}

function ModuleRow({ module }: { module: ModuleDeclaration }) {
  const form = useForm();
  const path = ["tools", "modules", module.id];
  const isOn = form.valueAt(path) !== undefined;
  const hasProblems = useProblems(path).length > 0;

  return (
    <fieldset aria-label={`Module ${module.id}`} className="flex min-w-0 flex-col gap-3 p-4">
      <div className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <p className="flex items-baseline gap-2">
            <span className="font-medium">{module.id}</span>
            <span className="truncate font-mono text-muted text-xs">
              {module.tools.map(({ id }) => splitToolId(id).action).join(", ")}
            </span>
          </p>
          <p className="text-muted">{module.description}</p>
        </div>
        <Switch
          aria-label={module.id}
          className="mt-0.5"
          checked={isOn}
          onCheckedChange={(on) => (on ? form.set(path, {}) : form.edit([{ type: "remove", path }]))}
        />
      </div>
      {isOn && (
        <Disclosure look="fields" summary="Settings" wanted={hasProblems}>
          <Problems path={path} shownBelow={["config", "constraints", "setup", "middleware"]} />
          <Fields
            schema={module.config}
            path={[...path, "config"]}
            common={describeFields(module.config).map(({ key }) => key)}
          />
          <Fields
            isPart
            schema={moduleEntrySchema}
            path={path}
            omit={["config"]}
            common={[]}
            moreLabel="Limits, set-up and middleware"
            controls={{
              constraints: ({ field, path }) => (
                <Control field={{ ...field, schema: constraintsSchemaOf(module) }} path={path} />
              ),
            }}
          />
          {module.id === "mcp" && <McpServers />}
        </Disclosure>
      )}
    </fieldset>
  );
}
