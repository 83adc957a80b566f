"use client";

import { shapeOf } from "@/lib/core/spec/reader/shape";
import { ApproversControl } from "./approvers-control";
import { choicesOf, SelectControl, SwitchControl } from "./choice-controls";
import { type ControlProps, useForm } from "./form-context";
import { ListControl } from "./list-control";
import { MapControl } from "./map-control";
import { ObjectControl } from "./object-control";
import { TextControl } from "./text-control";
import { ToolControl, ToolListControl } from "./tool-picker";
import { VariantControl } from "./variant-control";

const onOrOff = [
  { value: true, label: "On" },
  { value: false, label: "Off" },
];

/** The control that fits a field's declaration. */
export function DeclaredControl(props: ControlProps) {
  const { field, path } = props;
  const shape = shapeOf(field.schema);
  const value = useForm().valueAt(path);
  // A variable can stand for a value of any kind.
  if (typeof value === "string" && value.includes("{{") && field.holds !== "tool") return <TextControl {...props} />;
  if (field.holds === "approvers") return <ApproversControl {...props} />;

  switch (shape.type) {
    case "boolean":
      if (field.required || field.default !== undefined) return <SwitchControl {...props} />;
      return <SelectControl {...props} choices={onOrOff} />;
    case "enum":
      return <SelectControl {...props} choices={choicesOf(shape.words)} />;
    case "list":
      return field.holds === "tool-pattern" ? <ToolListControl {...props} /> : <ListControl {...props} of={shape.of} />;
    case "record":
      return <MapControl {...props} of={shape.of} />;
    case "object":
      return <ObjectControl {...props} />;
    case "tagged":
      return <VariantControl {...props} />;
    default:
      return field.holds === "tool" ? <ToolControl {...props} /> : <TextControl {...props} />;
  }
}
