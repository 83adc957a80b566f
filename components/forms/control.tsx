"use client";

import { type ControlProps, useForm } from "./form-context";

/** The control for any field. Controls contain other controls, so it is read from the form to avoid an import cycle. */
export function Control(props: ControlProps) {
  const { Control: Declared } = useForm();
  return <Declared {...props} />;
}
