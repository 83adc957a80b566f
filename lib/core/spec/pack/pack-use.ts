import { z } from "zod";
import { field, valueMap } from "@/lib/core/spec/field";
import { exceptionFields } from "@/lib/core/spec/hooks/exceptions";
import { withSpellings } from "@/lib/core/spec/spelling";

const exceptionSchema = z.strictObject({
  hook: field("Hook", "The id of one of the pack's hooks.", z.string().min(1)),
  ...exceptionFields,
});

export const exceptionsSchema = field(
  "Exceptions",
  "Calls on which one of the pack's hooks doesn't fire in this app.",
  z.array(exceptionSchema).optional(),
);

const packUseSchema = withSpellings(
  z.strictObject({
    use: field("Pack", "Its name. `house-rules@3` pins version 3.", z.string().trim().min(1)),
    with: field("Parameters", "Values for the pack's parameters.", valueMap.default({})),
    except: field("Except", "The ids of the pack's hooks to leave out.", z.array(z.string().min(1)).default([])),
    exceptions: exceptionsSchema,
    mode: field(
      "Mode",
      "In `watch` its hooks record what they would have done, and do nothing.",
      z.enum(["enforce", "watch"]).default("enforce"),
    ),
  }),
  { shorthand: "use" },
);

/** An app's `runtime.packs`. */
export const packUsesSchema = withSpellings(z.array(packUseSchema), { unknownKeys: "error" });

export type PackUse = z.output<typeof packUseSchema>;

export interface PackReference {
  name: string;
  /** The version that is pinned. Without one, an app follows the pack's current version. */
  pin?: number;
}

/** Reads `house-rules` or `house-rules@3`. */
export function parsePackReference(use: string): PackReference {
  const [, name = use, pin] = /^(.+)@v?(\d{1,9})$/i.exec(use) ?? [];
  return { name: name.toLowerCase(), pin: pin === undefined ? undefined : Number(pin) };
}
