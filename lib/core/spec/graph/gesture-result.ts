import { SluiceError } from "@/lib/core/errors";
import type { Json, Path } from "@/lib/core/json";
import type { App } from "@/lib/core/spec/app";
import { appDialect } from "@/lib/core/spec/app-dialect";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { outlineOf } from "@/lib/core/spec/edit/outline";
import { sourceOf } from "@/lib/core/spec/edit/rewrite";
import { nothingAt } from "@/lib/core/spec/edit/values";
import type { FileFormat } from "@/lib/core/spec/reader/read-tree";
import { subtreeAt, writtenJsonOf } from "@/lib/core/spec/reader/tree";
import type { PlacedHook } from "./placed-hooks";

/** An app's text, with the app that was read from it. */
export interface AppFile {
  text: string;
  app: App;
  /** The file's format. It defaults to that of an app file. */
  dialect?: FileFormat;
}

/**
 * The result of a gesture, which is one thing that a user does on the canvas, such as adding or moving a hook. A
 * gesture that isn't possible throws a `SluiceError` that says why.
 */
export interface GestureResult {
  edits: Edit[];
  /** The path to select afterwards, which is usually the new path of what was added or moved. */
  select: Path | null;
}

/** Throws the reason as a `SluiceError`, if there is one. */
export function refuse(reason: string | undefined): void {
  if (reason) throw new SluiceError("invalid", reason);
}

/** A value as it was typed: without defaults, and with its variables not filled in. */
export function writtenAt({ text, dialect = appDialect }: AppFile, path: Path): Json {
  const tree = subtreeAt(outlineOf(sourceOf(text), dialect).tree, path);
  if (!tree) throw nothingAt(path);
  return writtenJsonOf(tree);
}

/**
 * The edit that writes a hook's id into the file. A generated id would change with the hook's event, action or
 * position, which would reset its cooldown.
 */
export function keepId({ hook, path }: PlacedHook): Edit {
  return { type: "set", path: [...path, "id"], value: hook.id };
}
