import { SluiceError } from "@/lib/core/errors";
import { isObject, type Json, type Path, valueAt } from "@/lib/core/json";
import { formatPath } from "@/lib/core/spec/reader/report";

/**
 * A copy of `root` with the result of `change` at `path`. `undefined` removes the value. Missing parents are created.
 */
export function updated(
  root: Json | undefined,
  path: Path,
  change: (old: Json | undefined) => Json | undefined,
  depth = 0,
): Json | undefined {
  const step = path[depth];
  if (step === undefined) return change(root);
  const child = updated(valueAt(root, [step]), path, change, depth + 1);

  if (Array.isArray(root) || (typeof step === "number" && !isObject(root))) {
    const list = Array.isArray(root) ? root : [];
    const index = Number(step);
    if (!(Number.isInteger(index) && index >= 0 && index <= list.length)) throw nothingAt(path.slice(0, depth + 1));
    return child === undefined ? list.toSpliced(index, 1) : list.toSpliced(index, 1, child);
  }
  const map = isObject(root) ? root : {};
  if (child !== undefined) return { ...map, [step]: child };
  return Object.fromEntries(Object.entries(map).filter(([key]) => key !== String(step)));
}

export function withItem(list: Json | undefined, index: number, item: Json): Json[] {
  return (Array.isArray(list) ? list : []).toSpliced(index, 0, item);
}

/** Where `path` leads once an item has been inserted at `inserted`. */
export function afterInsertion(path: Path, inserted: Path): Path {
  const depth = inserted.length - 1;
  const isInList = inserted.slice(0, depth).every((step, index) => String(step) === String(path[index]));
  return isInList && Number(path[depth]) >= Number(inserted[depth]) ? path.with(depth, Number(path[depth]) + 1) : path;
}

/** The error for an edit whose path is not in the file. */
export function nothingAt(path: Path): SluiceError {
  return new SluiceError("invalid", `The file has nothing at ${formatPath(path)}. It may have changed; try again.`);
}
