"use client";

import { z } from "zod";
import { Control } from "@/components/forms/control";
import { useForm } from "@/components/forms/form-context";
import { Group } from "@/components/forms/labelled";
import { Button } from "@/components/ui/button";
import { itemField, labelOf } from "@/lib/core/forms/form-fields";
import { asText, type Json } from "@/lib/core/json";
import { anyValue, valueMap } from "@/lib/core/spec/field";
import type { PlacedPack } from "@/lib/core/spec/graph/placed-packs";

const schemas = {
  string: z.string(),
  number: z.number(),
  boolean: z.boolean(),
  texts: z.array(z.string()),
  list: z.array(anyValue),
};

/** A parameter declares no type, so its default decides which control it gets. */
function schemaLike(value: Json | undefined): z.ZodType {
  if (Array.isArray(value)) return value.every((item) => typeof item === "string") ? schemas.texts : schemas.list;
  if (value === undefined || value === null) return anyValue;
  const type = typeof value;
  return type === "string" || type === "number" || type === "boolean" ? schemas[type] : valueMap;
}

/** The values that an app gives a pack's parameters. */
export function PackParameters({ placed }: { placed: PlacedPack }) {
  const form = useForm();
  return Object.entries(placed.pack.params).map(([key, { default: fallback, description }]) => {
    const path = [...placed.path, "with", key];
    const field = {
      ...itemField(schemaLike(fallback), labelOf(key)),
      key,
      description,
      default: fallback,
      required: (fallback ?? null) === null,
    };
    if (typeof fallback !== "object" || fallback === null) return <Control key={key} field={field} path={path} />;

    // An app's list replaces the default, so it starts as a copy: adding one item must not drop the others.
    const isSet = form.valueAt(path) !== undefined;
    const toggle = (
      <Button
        size="sm"
        aria-label={`${isSet ? "Reset" : "Change"} ${field.title}`}
        onClick={() => form.set(path, isSet ? undefined : fallback)}
      >
        {isSet ? "Reset" : "Change"}
      </Button>
    );
    const shown = Array.isArray(fallback) ? fallback.map(asText).join(", ") : asText(fallback);
    return (
      <Group key={key} field={field} path={path} action={toggle}>
        {isSet ? (
          <Control bare field={{ ...field, default: undefined }} path={path} />
        ) : (
          <p className="wrap-anywhere font-mono text-xs">{shown || "None"}</p>
        )}
      </Group>
    );
  });
}
