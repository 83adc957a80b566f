import { z } from "zod";
import { field } from "./field";
import { quoted } from "./reader/nearest";
import { inside, type ReadPosition, report } from "./reader/place";
import { jsonOf, mapFor, type Tree } from "./reader/tree";
import { withSpellings } from "./spelling";

const tokens = z.int().min(0).optional();

/** `runtime.budget`. A misspelled key is an error, since it would leave the app with no limit. */
export const budgetSchema = withSpellings(
  z.strictObject({
    tokens_per_day: field("Tokens a day", "For all of the app's users together. No limit unless set.", tokens),
    tokens_per_user_per_day: field("Tokens a day for each user", "In this app. No limit unless set.", tokens),
  }),
  { unknownKeys: "error", finish: withoutInvalidLimits },
);

/**
 * Reports each invalid limit and removes it. A version that was saved before `budget` existed may have any value under
 * that key, and it must still load.
 */
function withoutInvalidLimits(tree: Tree, place: ReadPosition): Tree {
  if (tree.type !== "map") {
    report(place, "error", tree, "`budget` must be a map, such as `{ tokens_per_day: 1000000 }`.");
    return mapFor(tree, []);
  }
  const entries = tree.entries.filter(({ key, value }) => {
    if (tokens.safeParse(jsonOf(value)).success) return true;
    const message = `${quoted(key)} must be a whole number, 0 or more, written in digits alone, such as 1000000.`;
    report(inside(place, key), "error", value, message);
    return false;
  });
  return { ...tree, entries };
}
