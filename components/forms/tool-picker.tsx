"use client";

import { X } from "lucide-react";
import type { ReactElement } from "react";
import { Code } from "@/components/ui/code";
import { NodeIcon } from "@/components/ui/node-kind";
import { purposeOf, splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { findTool } from "@/lib/core/catalog/toolbox";
import { asText, type Json } from "@/lib/core/json";
import { matchesTool } from "@/lib/core/rules/tool-matcher";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { type ControlProps, useForm } from "./form-context";
import { Group, Labelled } from "./labelled";
import { AddButton, MenuTrigger } from "./menu-trigger";
import { useOffers } from "./offers";
import { Problems } from "./problems";
import { SearchMenu } from "./search-menu";

interface ToolPickerProps {
  trigger: ReactElement;
  /** Names or patterns. The tools that they match are ticked. */
  chosen: string[];
  /** Offered first, in place of any with the same id. */
  outside?: ToolDeclaration[];
  /** `edits` turn on the tool's module, if it is off. A name that was typed may have no `tool`. */
  onPick(name: string, picked: { tool?: ToolDeclaration; edits: Edit[] }): void;
}

function ToolPicker({ trigger, chosen, outside = [], onPick }: ToolPickerProps) {
  const { tools, moreTools = [] } = useOffers();
  const all = [...[...outside, ...tools].map((tool) => ({ tool, edits: [] })), ...moreTools].filter(
    ({ tool }) => tool.runByClient || !outside.some(({ id }) => id === tool.id),
  );
  const choices = all.map(({ tool, edits }) => ({
    value: tool.id,
    label: tool.id,
    detail: tool.shortName,
    description: purposeOf(tool),
    group:
      (tool.runByClient ? "Outside agents" : splitToolId(tool.id).module) +
      (edits.length > 0 ? " · picking one turns this module on" : ""),
    isChosen: matchesTool(chosen, tool),
  }));
  return (
    <SearchMenu
      trigger={trigger}
      label="Search tools"
      choices={choices}
      onPick={(name) => onPick(name, all.find(({ tool }) => tool.id === name) ?? { edits: [] })}
      asTyped={(text) => (
        <>
          Use <Code>{text}</Code> as typed
        </>
      )}
    />
  );
}

interface ToolControlProps extends ControlProps, Partial<Pick<ToolPickerProps, "onPick">> {
  /** The tool's name, when the file splits it over several keys, such as `module` and `action`. */
  name?: string;
  isQuiet?: boolean;
}

export function ToolControl({ name, onPick, ...props }: ToolControlProps) {
  const form = useForm();
  const { tools } = useOffers();
  const written = name ?? asText(form.valueAt(props.path) ?? "");
  return (
    <Labelled {...props}>
      <ToolPicker
        chosen={[findTool(tools, written)?.id ?? written]}
        onPick={onPick ?? ((picked, { edits }) => form.set(props.path, picked, edits))}
        trigger={
          <MenuTrigger placeholder="Choose a tool">
            {written && (
              <span className="flex items-center gap-2 font-mono text-xs">
                <NodeIcon kind="tool" /> {written}
              </span>
            )}
          </MenuTrigger>
        }
      />
    </Labelled>
  );
}

/** A list of tool names and patterns. */
export function ToolListControl(props: ControlProps) {
  const { field, path } = props;
  const form = useForm();
  const { outsideTools } = useOffers();
  const value = form.valueAt(path);
  const listOf = (list: Json | undefined) => (Array.isArray(list) ? list.map(asText) : []);
  const names = listOf(value);
  const remove = (index: number) => form.set(names.length > 1 ? [...path, index] : path, undefined);
  const fallback = listOf(field.default as Json)
    .map((name) => (name === "*" ? "Every tool" : name))
    .join(", ");

  return (
    <Group {...props}>
      <div className="flex flex-wrap items-center gap-1.5">
        {[...names.entries()].map(([place, name]) => (
          <span key={place} className="flex h-7 min-w-0 items-center rounded-md bg-tool/10 pl-2 text-tool">
            <span className="truncate font-mono text-xs">{name}</span>
            <button type="button" aria-label={`Remove ${name}`} className="rounded p-1.5" onClick={() => remove(place)}>
              <X className="size-3.5!" />
            </button>
          </span>
        ))}
        <ToolPicker
          chosen={names}
          outside={outsideTools}
          trigger={<AddButton>Add a tool</AddButton>}
          onPick={(name, { tool, edits }) => {
            const place = names.findIndex((each) =>
              tool && !/[*|]/.test(each) ? matchesTool([each], tool) : each === name,
            );
            if (place >= 0 && edits.length > 0) form.edit(edits);
            else if (place >= 0) remove(place);
            else if (value === undefined) form.set(path, [name], edits);
            else form.change({ type: "insert", path, value: name }, edits);
          }}
        />
        {value === undefined && fallback && <span className="text-muted text-xs">{fallback} unless set</span>}
      </div>
      <Problems path={path} />
    </Group>
  );
}
