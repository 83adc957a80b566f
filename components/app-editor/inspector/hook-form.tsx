"use client";

import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { SelectControl } from "@/components/forms/choice-controls";
import { Control } from "@/components/forms/control";
import { Fields } from "@/components/forms/fields";
import { type ControlProps, FormContext, useForm } from "@/components/forms/form-context";
import { Group } from "@/components/forms/labelled";
import { useOffers } from "@/components/forms/offers";
import { Button } from "@/components/ui/button";
import { matchedTools } from "@/lib/core/catalog/source-fields";
import type { SelectedHook } from "@/lib/core/forms/selected";
import { type Path, valueAt } from "@/lib/core/json";
import { type HookEvent, hookEventNames, hookEvents } from "@/lib/core/spec/hooks/events";
import { hookSchema } from "@/lib/core/spec/hooks/hook";
import { hasGeneratedId } from "@/lib/core/spec/hooks/identity";
import { startsWith } from "@/lib/core/spec/reader/tree";
import { AgentLimitsNotice } from "./agent-limits-notice";
import { UnreachableNotice } from "./capability-notices";
import { StepList } from "./step-list";

const events = hookEventNames.map((value) => ({ value, label: hookEvents[value].title }));
const common = ["id", "on", "condition", "action", "enabled", "priority", "cooldown"];

export function HookForm({ selected }: { selected: SelectedHook }) {
  const { hook, path } = selected;
  const { tools, outsideTools = [] } = useOffers();
  const [only, ...others] = matchedTools(hook.condition, [...tools, ...outsideTools]);
  const awaitsTool = hookEvents[hook.on].tool && hook.on !== "tool_refused" && others.length === 0;

  return (
    <Fields
      schema={hookSchema}
      path={path}
      common={common}
      controls={{
        id: (props) => <IdControl {...props} selected={selected} />,
        on: (props) => <EventControl {...props} event={hook.on} />,
        condition: (props) => (
          <>
            <Control {...props} />
            {awaitsTool && only && <UnreachableNotice tool={only} agents={selected.agents} />}
          </>
        ),
        action: (props) => (
          <>
            <Actions {...props} />
            <AgentLimitsNotice hook={hook} />
          </>
        ),
      }}
    />
  );
}

/** The id field. For an unnamed hook, it shows the id inherited from the saved version, not one from its position. */
function IdControl({ selected, ...props }: ControlProps & { selected: SelectedHook }) {
  const form = useForm();
  const agents = useAppEditor((state) => state.app.agents);
  const agent = selected.path[0] === "agents" ? agents[Number(selected.path[1])] : undefined;
  const isUnapplied = form.unapplied.some(({ path }) => startsWith(props.path, path));
  const showsInherited = !isUnapplied && hasGeneratedId({ ...selected, agent });
  const shownAt = (path: Path) =>
    showsInherited && startsWith(path, props.path) ? selected.hook.id : form.valueAt(path);
  return (
    <FormContext value={{ ...form, valueAt: shownAt }}>
      <Control {...props} />
    </FormContext>
  );
}

function EventControl({ event, field, path }: ControlProps & { event: HookEvent }) {
  const described = { ...field, description: hookEvents[event].description };
  return <SelectControl field={described} path={path} choices={events} isExplicit />;
}

function Actions(props: ControlProps) {
  const select = useAppEditor((state) => state.select);
  const action = useForm().valueAt(props.path);
  const chained = valueAt(action, ["actions"]);
  const paths = Array.isArray(chained) ? chained.map((_, index) => [...props.path, "actions", index]) : [props.path];
  return (
    <Group
      {...props}
      action={
        Array.isArray(chained) && (
          <Button variant="ghost" size="sm" onClick={() => select(props.path)}>
            Edit the chain
          </Button>
        )
      }
    >
      <StepList paths={paths} chain={Array.isArray(chained) ? props.path : undefined} />
    </Group>
  );
}
