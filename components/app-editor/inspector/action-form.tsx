"use client";

import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { Control } from "@/components/forms/control";
import { FieldMapper } from "@/components/forms/field-mapper";
import type { FieldsProps } from "@/components/forms/fields";
import { type ControlProps, useForm } from "@/components/forms/form-context";
import { Group } from "@/components/forms/labelled";
import { AddButton } from "@/components/forms/menu-trigger";
import { useOffers } from "@/components/forms/offers";
import { Problems } from "@/components/forms/problems";
import { ToolControl } from "@/components/forms/tool-picker";
import { VariantControl, VariantMenu } from "@/components/forms/variant-control";
import type { Sources } from "@/lib/core/catalog/source-fields";
import { purposeOf, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { asAction, callKeysOf, withDestination } from "@/lib/core/forms/destination";
import { itemField } from "@/lib/core/forms/form-fields";
import type { SelectedHook } from "@/lib/core/forms/selected";
import { isObject, type Json, type Path, valueAt } from "@/lib/core/json";
import { renderStep } from "@/lib/core/rules/render-action";
import { actionSchema } from "@/lib/core/spec/hooks/actions";
import { destinationOf } from "@/lib/core/spec/hooks/hook";
import { DestinationNotice } from "./capability-notices";
import { StepList } from "./step-list";

interface ActionFormProps {
  selected: SelectedHook;
  path: Path;
  sources: Sources;
}

export function ActionForm({ selected, path, sources }: ActionFormProps) {
  const form = useForm();
  const { tools, moreTools = [] } = useOffers();
  const written = form.valueAt(path);
  const action = isObject(written) ? written : {};
  const keys = callKeysOf(action.type);

  // The parsed hook is preferred to the written one, because its variables are filled in.
  const saved = valueAt(selected.hook as Json, path.slice(selected.path.length));
  const parsed = actionSchema.safeParse(valueAt(saved, ["type"]) === action.type ? saved : action).data;
  const step = parsed?.type === "chain" ? undefined : parsed;
  const name = action.type === "shell" && action.run_on !== "agent" ? "shell.bash" : step && destinationOf(step);
  const tool = name ? findTool([...tools, ...moreTools.map((each) => each.tool)], name) : undefined;
  const planned = step && tool && renderStep(step, selected.hook.id, sources.moment, sources.state).step;
  const notice = tool && <DestinationNotice tool={tool} agents={selected.agents} />;

  const controls: FieldsProps["controls"] = { actions: (props) => <ChainActions {...props} /> };
  if (keys) {
    controls[keys.toolKey] = (props) => (
      <>
        <ToolControl
          {...props}
          field={{
            ...props.field,
            title: "Destination",
            description: purposeOf(tool) || "The tool to call.",
          }}
          name={name}
          isQuiet={tool !== undefined}
          onPick={(picked, { tool, edits }) => form.set(path, withDestination(action, keys, picked, tool), edits)}
        />
        {notice}
      </>
    );
    controls[keys.paramsKey] = (props) =>
      tool ? (
        <Mapping
          {...props}
          tool={tool}
          sources={sources}
          rendered={planned?.type === "call" ? planned.params : undefined}
        />
      ) : (
        name && <Control {...props} />
      );
  }

  return (
    <>
      <VariantControl
        field={itemField(actionSchema, "Action")}
        path={path}
        controls={controls}
        convert={(type) => asAction(type, action)}
        omit={keys ? ["module", ...(tool ? ["extra"] : [])] : []}
        common={keys && [keys.toolKey, keys.paramsKey]}
      />
      {!keys && notice}
    </>
  );
}

type MappingProps = ControlProps & Pick<Parameters<typeof FieldMapper>[0], "rendered">;

function Mapping({ tool, sources, rendered, ...props }: MappingProps & { tool: ToolDeclaration; sources: Sources }) {
  const origin = sources.isRecorded
    ? `Values are from a recorded call to \`${sources.moment.call?.tool.id}\`.`
    : "Values are examples until a chat records a real one.";
  const description = `Click a field, or drag it onto a parameter. ${origin}`;
  return (
    <Group {...props} field={{ ...props.field, title: "Parameters", description }}>
      <FieldMapper
        key={tool.id}
        sources={sources.fields}
        tool={tool}
        path={props.path}
        literalPath={props.path.with(-1, "extra")}
        rendered={rendered}
      />
    </Group>
  );
}

function ChainActions(props: ControlProps) {
  const { path } = props;
  const form = useForm();
  const select = useAppEditor((state) => state.select);
  const steps = form.valueAt(path);
  const indices = Array.isArray(steps) ? [...steps.keys()] : [];
  return (
    <Group {...props}>
      <StepList paths={indices.map((index) => [...path, index])} chain={path.slice(0, -1)} />
      <Problems path={path} shownBelow={indices} />
      <VariantMenu
        union={actionSchema}
        trigger={<AddButton>Add an action</AddButton>}
        onPick={(type) => {
          form.change({ type: "insert", path, value: { type } });
          select([...path, indices.length]);
        }}
      />
    </Group>
  );
}
