import { Plus } from "lucide-react";
import { type ButtonProps, LinkButton } from "./button";

/** The button that leads to the page for making a new app, pack or pipeline. */
export function NewLink({
  noun,
  variant = "primary",
}: { noun: "app" | "pack" | "pipeline" } & Pick<ButtonProps, "variant">) {
  return (
    <LinkButton variant={variant} href={`/${noun}s/new`}>
      <Plus /> {`New ${noun}`}
    </LinkButton>
  );
}
