"use client";

import { useRef } from "react";
import { flushSync } from "react-dom";
import { type ControlProps, useForm } from "@/components/forms/form-context";
import { Labelled } from "@/components/forms/labelled";
import { OffersContext, useOffers } from "@/components/forms/offers";
import { WithSourceList } from "@/components/forms/source-list";
import { TextControl, type TextHandle } from "@/components/forms/text-control";
import { useTyping } from "@/components/forms/use-typing";
import { Input } from "@/components/ui/input";
import { valueOfText, withPlaceholder } from "@/lib/core/forms/typed-text";
import { asText } from "@/lib/core/json";
import { conditionPathOf } from "@/lib/core/spec/pipeline-graph/follow-renames";
import { listsAmong } from "@/lib/core/spec/pipeline-graph/step-sources";
import { secondsIn, unitOf } from "@/lib/core/spec/pipeline-graph/wording";

/** A text with the fields that it can read beside it. */
export function TemplateControl(props: ControlProps) {
  const form = useForm();
  const { sources = [] } = useOffers();
  const box = useRef<TextHandle>(null);
  const template = asText(form.valueAt(props.path) ?? "");
  return (
    <WithSourceList
      sources={sources}
      used={template}
      onPick={({ placeholder }, by) => {
        const caret = box.current?.caret();
        flushSync(() => form.set(props.path, withPlaceholder(template, placeholder, caret)));
        if (by === "pointer") box.current?.focusAfter(placeholder, caret);
      }}
    >
      <div className="pl-1.5 [&_textarea]:min-h-28">
        <TextControl {...props} ref={box} whenEmpty="" />
      </div>
    </WithSourceList>
  );
}

/** A step's `if`. Its menu of fields inserts bare paths, since an expression has no braces. */
export function ConditionControl({ field, path }: ControlProps) {
  const { tools, sources = [] } = useOffers();
  const paths = sources.map((source) => ({ ...source, placeholder: conditionPathOf(source.path) }));
  return (
    <OffersContext value={{ tools, sources: paths }}>
      <TextControl field={{ ...field, holds: "template" }} path={path} placeholder="Always" />
    </OffersContext>
  );
}

/** A loop's list. While it is empty, the lists that the loop can read are suggested. */
export function ItemsControl(props: ControlProps) {
  const offers = useOffers();
  const suggest = () => listsAmong(offers.sources ?? []).map(({ placeholder }) => placeholder);
  return (
    <OffersContext value={{ ...offers, suggest }}>
      <TextControl {...props} whenEmpty="" placeholder={'A field that holds a list, or ["a", "b"]'} />
    </OffersContext>
  );
}

/** A number of seconds, shown in the largest unit that fits, such as `3d`. */
export function TimeoutControl(props: ControlProps) {
  const form = useForm();
  const value = form.valueAt(props.path) ?? "";
  const inUnit = (seconds: number) => `${seconds / secondsIn[unitOf(seconds)]}${unitOf(seconds).charAt(0)}`;
  const typing = useTyping(typeof value === "number" ? inUnit(value) : asText(value), (text) =>
    form.set(props.path, text === "" ? undefined : valueOfText(text, props.field.schema)),
  );
  return (
    <Labelled {...props}>
      <Input {...typing} />
    </Labelled>
  );
}
