"use client";

import { useForm } from "@/components/forms/form-context";
import { Group } from "@/components/forms/labelled";
import { AddKey, withKeyRenamed } from "@/components/forms/map-control";
import { Problems } from "@/components/forms/problems";
import { itemField } from "@/lib/core/forms/form-fields";
import { asText, isObject, type Json, type JsonObject, type Path, valueAt } from "@/lib/core/json";
import { anyValue } from "@/lib/core/spec/field";
import { NamedRow } from "./named-row";

const field = {
  ...itemField(anyValue, "Fields of the answer"),
  description: "The agent's reply is checked to have these, and later steps read them under `data`.",
};

/**
 * The `outputSchema` at `path`, as a list of names and types. Whatever else the schema says is left as it is written.
 * A field that is added here is required.
 */
export function AnswerFields({ path }: { path: Path }) {
  const form = useForm();
  const mapAt = (at: Path) => {
    const value = form.valueAt(at);
    return isObject(value) ? value : {};
  };
  const [schema, properties] = [mapAt(path), mapAt([...path, "properties"])];
  const required = Array.isArray(schema.required) ? schema.required : [];
  const names = Object.keys(properties);

  function write(properties: JsonObject, required: Json[]) {
    const isEmpty = Object.keys(properties).length === 0;
    form.set(path, isEmpty ? undefined : { type: "object", ...schema, properties, required });
  }

  return (
    <div className="mt-2">
      <Group field={field} path={path}>
        {names.map((name) => (
          <NamedRow
            key={name}
            name={name}
            taken={names}
            type={asText(valueAt(properties, [name, "type"]) ?? "any")}
            onRename={(to) =>
              write(
                withKeyRenamed(properties, name, to),
                required.map((each) => (each === name ? to : each)),
              )
            }
            onRetype={(type) => form.set([...path, "properties", name, "type"], type)}
            onRemove={() =>
              write(
                Object.fromEntries(Object.entries(properties).filter(([key]) => key !== name)),
                required.filter((each) => each !== name),
              )
            }
          />
        ))}
        <AddKey
          label="Add a field"
          taken={names}
          onAdd={(name) => write({ ...properties, [name]: { type: "string" } }, [...required, name])}
        />
        <Problems path={path} shownBelow={[]} />
      </Group>
    </div>
  );
}
