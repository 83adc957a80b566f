"use client";

import { X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Message } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import { formFields } from "@/lib/core/forms/form-fields";
import { isObject } from "@/lib/core/json";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { Control } from "./control";
import { Fields } from "./fields";
import { type ControlProps, useForm } from "./form-context";
import { Group } from "./labelled";
import { AddButton } from "./menu-trigger";
import { Problems, useProblems } from "./problems";
import { SearchMenu } from "./search-menu";

const manyFields = 12;
const nested = "border-l-2 pl-3";

/** A map with declared keys, inside another. */
export function ObjectControl(props: ControlProps) {
  const { field, path, bare } = props;
  const form = useForm();
  const value = form.valueAt(path);
  const hasProblems = useProblems(path).length > 0;
  const fields = formFields(field.schema, value);
  const needsValues = fields.some(({ required }) => required);

  if (!needsValues && fields.length > manyFields) {
    return (
      <Group {...props}>
        <div className={bare ? undefined : nested}>
          <ChosenFields {...props} />
        </div>
      </Group>
    );
  }
  const inner = <Fields schema={field.schema} path={path} />;
  if (bare) return inner;
  if (!needsValues) {
    return (
      <Disclosure
        look="fields"
        summary={field.title}
        wanted={hasProblems || (isObject(value) && Object.keys(value).length > 0)}
      >
        <div className={`-mt-2 flex flex-col gap-3 ${nested}`}>
          <p className="text-muted text-xs">
            <Message text={field.description} />
          </p>
          {inner}
        </div>
      </Disclosure>
    );
  }

  const isThere = field.required || value !== undefined;
  const toggle = isThere ? (
    <IconButton icon={X} label={`Remove ${field.title}`} onClick={() => form.set(path, undefined)} />
  ) : (
    <AddButton aria-label={`Add ${field.title}`} onClick={() => form.set(path, {})}>
      Add
    </AddButton>
  );
  return (
    <Group {...props} action={!field.required && toggle}>
      {isThere && <div className={nested}>{inner}</div>}
    </Group>
  );
}

/** For a map of many optional keys, such as a rule's tests: shows those in use, and offers the rest. */
function ChosenFields({ field, path }: ControlProps) {
  const form = useForm();
  const value = form.valueAt(path);
  const fields = formFields(field.schema, value);
  const [opened, setOpened] = useState<string[]>([]);
  const inUse = fields.map(({ key }) => key).filter((key) => isObject(value) && key in value);
  // A field that is cleared stays on the page, so that it can be typed into again.
  if (inUse.some((key) => !opened.includes(key))) setOpened([...new Set([...opened, ...inUse])]);

  function open(key: string) {
    setOpened([...opened, key]);
    const picked = fields.find((each) => each.key === key);
    if (picked && shapeOf(picked.schema).type === "boolean") form.set([...path, key], true);
  }

  function close(key: string) {
    setOpened(opened.filter((each) => each !== key));
    form.set([...path, key], undefined);
  }

  return (
    <div className="flex flex-col gap-3">
      <Problems path={path} shownBelow={opened} />
      {opened
        .flatMap((key) => fields.filter((each) => each.key === key))
        .map((each) => (
          <div key={each.key} className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-1">
            <Control field={{ ...each, required: shapeOf(each.schema).type === "object" }} path={[...path, each.key]} />
            <IconButton icon={X} label={`Remove ${each.title}`} className="-mt-1" onClick={() => close(each.key)} />
          </div>
        ))}
      <SearchMenu
        label="Search"
        trigger={<AddButton aria-label={`Add to ${field.title}`}>Add</AddButton>}
        onPick={open}
        choices={fields
          .filter(({ key }) => !opened.includes(key))
          .map(({ key, title, description }) => ({ value: key, label: title, description }))}
      />
    </div>
  );
}
