import { z } from "zod";
import { field } from "./field";
import { listFor, type Tree, textOf } from "./reader/tree";
import { withSpellings } from "./spelling";

const address = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, "An approver is a user's email address.");

/** One address may be written without a list around it. */
function asList(tree: Tree): Tree {
  return textOf(tree)?.includes("@") ? listFor(tree, [tree]) : tree;
}

/** Who may answer an approval. The owner counts among the `admins`. */
export const approversField = field(
  "Approvers",
  "`admins`, or a list of users' email addresses. Only they can answer. Unless set, the user whose chat or run it is answers.",
  withSpellings(
    z.union([z.enum(["admins"]), z.array(address).min(1, "Add an approver's email address.").max(50)], {
      error: "`approvers` is `admins` or a list of email addresses.",
    }),
    { reshape: asList },
  ).optional(),
  { holds: "approvers" },
);

export type Approvers = NonNullable<z.output<typeof approversField>>;

/** Describes the approvers in words that can follow "waiting for", such as "an admin". */
export function approversInWords(approvers: Approvers): string {
  return approvers === "admins" ? "an admin" : approvers.join(" or ");
}
