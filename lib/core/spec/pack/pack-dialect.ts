import type { JsonObject } from "@/lib/core/json";
import { followRenamedHook } from "@/lib/core/spec/hooks/test-references";
import { moveEntry } from "@/lib/core/spec/reader/move-entry";
import { advice, quoted } from "@/lib/core/spec/reader/nearest";
import { inside, type ReadPosition, report } from "@/lib/core/spec/reader/place";
import type { FileFormat } from "@/lib/core/spec/reader/read-tree";
import { findKey, isNull, type Tree, textOf } from "@/lib/core/spec/reader/tree";
import { fillerOf, valueAsTyped } from "@/lib/core/spec/spellings/variables";
import { packFileSchema, packSchema } from "./pack";

/** What one app gives a pack. */
export interface PackInputs {
  /** The parameters that the app sets. */
  params?: JsonObject;
  /** What `{{app.id}}` and the like stand for. */
  app?: JsonObject;
}

/** The format of a pack file, with one app's parameters and `{{app.*}}` values filled in. */
export function packDialectFor({ params = {}, app }: PackInputs): FileFormat {
  return {
    schema: packSchema,
    fileSchema: packFileSchema,
    arrange,
    splicesLists: true,
    dependentsOf: followRenamedHook,
    fillerFor(root, text) {
      const name = packNameOf(root) ?? "";
      const facts = app ?? { id: name, app_id: name, name, version: "1.0", author: "", description: "" };
      return fillerOf({ variables: { params: { ...defaultsOf(root), ...params } }, facts, isPack: true }, text);
    },
  };
}

/** Reads a pack by itself, with each parameter's default. */
export const packDialect = packDialectFor({});

export function packNameOf(root: Tree): string | undefined {
  return textOf(findKey(findKey(root, "pack")?.value, "name")?.value);
}

/** A parameter with no default stands for its own name, so that the pack can be checked before any app sets it. */
function defaultsOf(root: Tree): JsonObject {
  const params = findKey(findKey(root, "pack")?.value, "params")?.value;
  const entries = params?.type === "map" ? params.entries : [];
  return Object.fromEntries(
    entries.map(({ key, value }) => {
      const written = value.type === "map" ? findKey(value, "default")?.value : value;
      return [key, written && !isNull(written) ? valueAsTyped(written) : key];
    }),
  );
}

const fileKeys = Object.keys(packFileSchema.shape);
const knownKeys = [...fileKeys, ...Object.keys(packSchema.shape)];

/** Moves `hooks` and `tests` to the paths that they have in an app. Unknown keys are reported before the move. */
function arrange(root: Tree, place: ReadPosition): Tree {
  if (root.type !== "map") return root;
  const entries = root.entries.filter(({ key, keySpan }) => {
    if (knownKeys.includes(key.toLowerCase())) return true;
    const message =
      key.toLowerCase() === "packs"
        ? "Packs don't nest. List both packs in the app, or copy the hooks here."
        : `Unknown key ${quoted(key)} here. ${advice(key, fileKeys)}`;
    // Keys that start with `x-` are allowed, because YAML anchors are usually defined under them.
    if (!key.startsWith("x-")) report(inside(place, key), "error", keySpan, message);
    return false;
  });
  return moveEntry(moveEntry({ ...root, entries }, "hooks", "runtime.hooks", place), "tests", "dev.tests", place);
}
