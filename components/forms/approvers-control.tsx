"use client";

import { z } from "zod";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { type ControlProps, useForm } from "./form-context";
import { Labelled } from "./labelled";
import { ListControl } from "./list-control";

const options = [
  { value: "user", label: "The user of the chat or run" },
  { value: "admins", label: "An admin" },
  { value: "named", label: "Named people" },
];
const address = z.string();

/** Who may answer an approval: the user, the admins, or a list of addresses. */
export function ApproversControl(props: ControlProps) {
  const { field, path } = props;
  const form = useForm();
  const value = form.valueAt(path);
  const kind = value === undefined ? "user" : value === "admins" ? "admins" : "named";
  const choose = (chosen: string) => form.set(path, chosen === "named" ? [] : chosen === "admins" ? chosen : undefined);
  const select = <Select aria-label={field.title} value={kind} options={options} onValueChange={choose} />;
  if (kind !== "named") return <Labelled {...props}>{select}</Labelled>;
  return (
    <>
      <Field label={field.title}>{select}</Field>
      <ListControl
        path={path}
        of={address}
        field={{ ...field, title: "Addresses", description: "", holds: undefined }}
      />
    </>
  );
}
