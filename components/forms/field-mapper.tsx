"use client";

import { ArrowRight } from "lucide-react";
import { type DragEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { inputShapeOf, paramName } from "@/lib/core/catalog/params";
import type { SourceField } from "@/lib/core/catalog/source-fields";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import { formFields, isText, likeliestParam } from "@/lib/core/forms/form-fields";
import { withPlaceholder } from "@/lib/core/forms/typed-text";
import { asText, isObject, type JsonObject, type Path } from "@/lib/core/json";
import type { FieldDescription } from "@/lib/core/spec/describe";
import { anyValue } from "@/lib/core/spec/field";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { Control } from "./control";
import { useForm } from "./form-context";
import { MapControl } from "./map-control";
import { OffersContext, useOffers } from "./offers";
import { sourceDragType, WithSourceList } from "./source-list";
import { TextControl, type TextHandle } from "./text-control";

interface FieldMapperProps {
  sources: SourceField[];
  tool: ToolDeclaration;
  /** The map of the tool's parameters. */
  path: Path;
  /** A second map, whose values are passed as written and override those of the first. */
  literalPath?: Path;
  /** The parameters as the tool would get them. */
  rendered?: JsonObject;
  /** Whether a value that is mapped into a command reaches it as one word. */
  quotesCommands?: boolean;
  /** Parameters that are edited elsewhere. */
  omit?: string[];
}

const fewParams = 4;

/** Source fields beside a tool's parameters. A field is mapped by a click, a drag or the Enter key. */
export function FieldMapper({ sources, tool, path, literalPath, rendered, quotesCommands, omit }: FieldMapperProps) {
  const form = useForm();
  const offers = useOffers();
  const boxes = useRef(new Map<string, TextHandle | null>());
  const params = formFields(inputShapeOf(tool), undefined);
  const keysAt = (at: Path | undefined) => {
    const map = at && form.valueAt(at);
    return isObject(map) ? Object.keys(map) : [];
  };
  const writtenIn = (at: Path | undefined, key: string) => {
    const spelling = keysAt(at).findLast((each) => paramName(tool, each) === key);
    return at && spelling !== undefined ? [...at, spelling] : undefined;
  };
  const placeOf = (key: string) => writtenIn(literalPath, key) ?? writtenIn(path, key) ?? [...path, key];

  const [chosen, setChosen] = useState<string>();
  const [hovered, setHovered] = useState<string>();
  const target = params.find(({ key }) => key === chosen) ?? likeliestParam(params);

  function map(param: FieldDescription, placeholder: string, by: "pointer" | "keyboard") {
    const old = form.valueAt(placeOf(param.key));
    const caret = boxes.current.get(param.key)?.caret();
    const value = typeof old === "string" && isText(param) ? withPlaceholder(old, placeholder, caret) : placeholder;
    const literal = writtenIn(literalPath, param.key);
    const at = writtenIn(path, param.key) ?? [...path, param.key];
    flushSync(() => form.set(at, value, literal && [{ type: "remove", path: literal }]));
    setChosen(param.key);
    if (by === "pointer") boxes.current.get(param.key)?.focusAfter(placeholder, caret);
  }

  function drop(param: FieldDescription, event: DragEvent) {
    setHovered(undefined);
    const placeholder = event.dataTransfer.getData(sourceDragType);
    if (!placeholder) return;
    event.preventDefault();
    map(param, placeholder, "pointer");
  }

  function row(param: FieldDescription) {
    const { type } = shapeOf(param.schema);
    const field: FieldDescription = {
      ...param,
      holds: "tool-params",
      default: type === "boolean" ? (param.default ?? false) : param.default,
    };
    const isTyped = isText(param) || type === "number";
    const isAimedAt = sources.length > 0 && param.key === (hovered ?? target?.key);
    return (
      <fieldset
        key={param.key}
        aria-label={`Parameter ${param.key}`}
        onFocus={() => isTyped && setChosen(param.key)}
        onDragOver={(event) => {
          if (!event.dataTransfer.types.includes(sourceDragType)) return;
          event.preventDefault();
          setHovered(param.key);
        }}
        onDragLeave={() => setHovered(undefined)}
        onDrop={(event) => drop(param, event)}
        className={cn(
          "relative min-w-0 rounded-lg border border-transparent p-1.5 transition-colors",
          isAimedAt && "border-accent/50 bg-accent/5",
        )}
      >
        {isAimedAt && <ArrowRight className="absolute top-2.5 -left-3.5 size-3! text-accent" />}
        {isTyped ? (
          <TextControl
            field={field}
            path={placeOf(param.key)}
            placeholder={param.required ? "Required" : undefined}
            // That parameter now has its value, so the next click on a source field should fill another.
            onSuggested={() => setChosen(undefined)}
            ref={(box) => void boxes.current.set(param.key, box)}
          />
        ) : (
          <Control field={field} path={placeOf(param.key)} />
        )}
        {param.holds === "command" &&
          !quotesCommands &&
          asText(form.valueAt(placeOf(param.key)) ?? "").includes("{{") && (
            <p className="mt-1.5 text-warning text-xs">
              A mapped value becomes part of this command unquoted, so it can run commands of its own.
            </p>
          )}
      </fieldset>
    );
  }

  const shown = params.filter(({ key }) => !omit?.includes(key));
  const first = shown.filter((each, index) => each.required || index === 0 || shown.length <= fewParams);
  const rest = shown.filter((each) => !first.includes(each));
  const declared = keysAt(path).filter((key) => params.some((param) => param.key === paramName(tool, key)));
  const takesOthers = params.length === 0 || declared.length < keysAt(path).length;

  function preview(at: Path, field: FieldDescription) {
    const value = at.length === path.length + 1 ? rendered?.[paramName(tool, String(at.at(-1)))] : undefined;
    return value === undefined ? offers.preview?.(at, field) : asText(value);
  }

  return (
    <OffersContext value={{ ...offers, sources, preview }}>
      <WithSourceList
        sources={sources}
        used={JSON.stringify(form.valueAt(path) ?? "")}
        onPick={({ placeholder }, by) => target && map(target, placeholder, by)}
      >
        <div className="-mr-1.5 flex min-w-0 flex-col gap-1">
          {first.map(row)}
          {rest.length > 0 && (
            <div className="pt-1 *:gap-1">
              <Disclosure
                look="fields"
                summary="More parameters"
                wanted={rest.some(({ key }) => form.valueAt(placeOf(key)) !== undefined)}
              >
                {rest.map(row)}
              </Disclosure>
            </div>
          )}
        </div>
      </WithSourceList>
      {takesOthers && <MapControl field={otherParams} path={path} of={anyValue} omit={declared} />}
    </OffersContext>
  );
}

const otherParams: FieldDescription = {
  key: "other",
  title: "Other parameters",
  description: "Ones that the tool doesn't declare.",
  type: "map",
  required: false,
  aliases: [],
  holds: "tool-params",
  schema: anyValue,
};
