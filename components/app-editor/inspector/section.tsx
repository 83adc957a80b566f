import type { ReactNode } from "react";
import type { z } from "zod";
import { Message } from "@/components/ui/code";
import { appSchema } from "@/lib/core/spec/app";
import { describeFields, type FieldDescription } from "@/lib/core/spec/describe";

interface SectionProps {
  title: string;
  description: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, description, action, children }: SectionProps) {
  return (
    <section className="flex min-w-0 flex-col gap-4">
      <header className="flex items-start justify-between gap-4">
        <div>
          <h2 className="font-semibold text-base">{title}</h2>
          <p className="text-muted">
            <Message text={description} />
          </p>
        </div>
        {action}
      </header>
      {children}
    </section>
  );
}

/** The description of the field at a path of keys in a schema, which by default is the app file's. */
export function declared(keys: string[], within: z.core.$ZodType = appSchema): FieldDescription {
  const [key, ...rest] = keys;
  const field = describeFields(within).find((each) => each.key === key);
  if (!field) throw new Error(`No field is declared at ${keys.join(".")}.`);
  return rest.length > 0 ? declared(rest, field.schema) : field;
}
