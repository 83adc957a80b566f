import { z } from "zod";
import { coerce } from "./coerce";
import { advice, nearest, quoted } from "./nearest";
import { inside, type ReadPosition, report } from "./place";
import { type Shape, shapeOf } from "./shape";
import { entry, isNull, listFor, type MapEntry, type MapNode, mapFor, type Tree, textOf } from "./tree";

type ShapeOf<Type> = Extract<Shape, { type: Type }>;

const anything = z.unknown();

/**
 * Rewrites a tree in its schema's canonical spelling, and reports unknown keys and enum values. A value of the wrong
 * type is left unchanged, for the schema to reject.
 */
export function conform(written: Tree, schema: z.core.$ZodType, outer: ReadPosition): Tree {
  const shape = shapeOf(schema);
  const { reshape, finish, unknownKeys } = shape.spelling;
  const place = unknownKeys ? { ...outer, unknownKeys } : outer;
  const filled = written.type === "scalar" ? (place.reading.fill?.(written, place) ?? written) : written;
  const tree = conformShape(reshape?.(filled, place) ?? filled, shape, place);
  return finish?.(tree, place) ?? tree;
}

function conformShape(tree: Tree, shape: Shape, place: ReadPosition): Tree {
  switch (shape.type) {
    case "object":
      return conformObject(tree, shape, place);
    case "tagged":
      return conformTagged(tree, shape, place);
    case "union": {
      const option = shape.options.find((each) => fits(tree, shapeOf(each)));
      return conform(tree, option ?? anything, place);
    }
    case "list":
      return conformChildren(tree.type === "list" ? tree : listFor(tree, [tree]), shape.of, place);
    case "record":
      return tree.type === "map" ? conformChildren(tree, shape.of, place) : tree;
    default:
      if (tree.type !== "scalar") return shape.type === "any" ? conformChildren(tree, anything, place) : tree;
      return conformScalar(tree, shape, place);
  }
}

function conformChildren(tree: Exclude<Tree, { type: "scalar" }>, schema: z.core.$ZodType, place: ReadPosition): Tree {
  if (tree.type === "list") {
    const items = place.reading.splicesLists ? splicedItems(tree.items, place) : tree.items;
    return { ...tree, items: items.map((item, index) => conform(item, schema, inside(place, index))) };
  }
  const conformed = (each: MapEntry) => ({ ...each, value: conform(each.value, schema, inside(place, each.key)) });
  return { ...tree, entries: tree.entries.map(conformed) };
}

function splicedItems(items: Tree[], place: ReadPosition): Tree[] {
  return items.flatMap((item, index) => {
    if (item.type !== "scalar") return item;
    const filled = place.reading.fill?.(item, inside(place, index)) ?? item;
    return filled.type === "list" ? filled.items : filled;
  });
}

function conformScalar(tree: Extract<Tree, { type: "scalar" }>, shape: Shape, place: ReadPosition): Tree {
  const value = coerce(tree, shape, String(place.path.at(-1)));
  if (shape.type === "enum" && typeof value === "string" && !shape.words.includes(value) && !value.includes("{{")) {
    reportUnknown(value, tree, { ...shape, otherSpellings: Object.keys(shape.spelling.synonyms ?? {}) }, place);
  }
  return value === tree.value ? tree : { ...tree, value };
}

function conformObject(tree: Tree, shape: ShapeOf<"object">, place: ReadPosition): Tree {
  const { shorthand } = shape.spelling;
  let map = tree;
  if (isNull(tree)) map = { ...mapFor(tree, []), home: tree.at };
  else if (tree.type === "scalar" && shorthand) map = mapFor(tree, [entry(shorthand, tree)]);
  if (map.type !== "map") return map;

  const entries = new Map<string, MapEntry>();
  for (const each of map.entries) {
    const field = shape.fields.get(each.key.toLowerCase()) ?? (shape.rest && { key: each.key, schema: shape.rest });
    if (!field) {
      reportUnknownKey(each, shape, place);
      continue;
    }
    const here = inside(place, field.key);
    if (isNull(each.value) && shapeOf(field.schema).type !== "any") {
      // In a strict block, a choice that is left blank must not silently become the default.
      if (place.unknownKeys === "error" && ["enum", "tagged"].includes(shapeOf(field.schema).type)) {
        report(here, "error", each.keySpan, `${quoted(each.key)} is empty. Give it a value, or remove the line.`);
      }
      continue;
    }
    const earlier = entries.get(field.key);
    if (earlier && !each.value.via === !earlier.value.via) {
      report(here, "error", each.keySpan, `${quoted(each.key)} sets ${quoted(field.key)} a second time. Keep one.`);
    } else if (!earlier || earlier.value.via) {
      entries.set(field.key, { ...each, key: field.key, value: conform(each.value, field.schema, here) });
    }
  }
  return { ...map, entries: [...entries.values()] };
}

function reportUnknownKey({ key, keySpan, value }: MapEntry, shape: ShapeOf<"object">, place: ReadPosition) {
  const { ignored, unsupported, refused = {}, otherKeys = [] } = shape.spelling;
  const here = inside(place, key);
  if (ignored?.includes(key) || place.unknownKeys === "ignored") return;
  if (Object.hasOwn(refused, key)) return report(here, "error", keySpan, `${quoted(key)} ${refused[key]}`);
  if (unsupported?.includes(key)) {
    const isOff = isNull(value) || (value.type === "scalar" && value.value === false);
    if (!isOff) report(here, "warning", keySpan, `Sluice doesn't have ${quoted(key)}, so it is ignored.`);
    return;
  }
  // Keys that start with `x-` are allowed, because YAML anchors are usually defined under them.
  if (key.startsWith("x-") && place.unknownKeys !== "error") return;

  const meant = nearest(key, [...shape.keys, ...otherKeys]);
  const isStrict = place.reading.strictKeys?.includes(meant ?? key);
  const severity = isStrict ? "error" : place.unknownKeys;
  if (meant && severity === "error") place.reading.explained.push([...place.path, meant]);
  const consequence = severity === "error" ? " here" : ", which is ignored";
  const hint = advice(key, shape.keys, [...shape.fields.keys(), ...otherKeys]);
  report(here, severity, keySpan, `Unknown key ${quoted(key)}${consequence}. ${hint}`);
}

function conformTagged(tree: Tree, shape: ShapeOf<"tagged">, place: ReadPosition): Tree {
  const map = textOf(tree) === undefined ? tree : mapFor(tree, [entry(shape.tag, tree)]);
  if (map.type !== "map") return map;
  const tag = map.entries.find(({ key }) => key.toLowerCase() === shape.tag);
  if (!tag) return refuseUntagged(map, shape, place);

  const here = inside(place, shape.tag);
  const filled = conform(tag.value, anything, here);
  const name = textOf(filled);
  if (filled.type !== "scalar" || name === undefined) return map;
  const option = shape.options.get(name.trim().toLowerCase());
  if (!option) {
    reportUnknown(name, filled, { ...shape, words: shape.names, otherSpellings: [...shape.options.keys()] }, here);
    return map;
  }
  const named = { ...tag, value: { ...filled, value: option.key } };
  return conform({ ...map, entries: map.entries.map((each) => (each === tag ? named : each)) }, option.schema, place);
}

function refuseUntagged(map: MapNode, shape: ShapeOf<"tagged">, place: ReadPosition): Tree {
  const typo = map.entries.find(({ key }) => nearest(key, [shape.tag]));
  if (typo) {
    const message = `Unknown key ${quoted(typo.key)} here. Did you mean ${quoted(shape.tag)}?`;
    report(inside(place, typo.key), "error", typo.keySpan, message);
    place.reading.explained.push([...place.path, shape.tag]);
  }
  return map;
}

type Choice = Pick<Shape, "spelling"> & { words: string[]; otherSpellings: string[] };

function reportUnknown(word: string, tree: Tree, { spelling, words, otherSpellings }: Choice, place: ReadPosition) {
  const named = spelling.noun
    ? `${spelling.noun} ${quoted(word)}`
    : `value ${quoted(word)} for ${quoted(place.path.at(-1))}`;
  const message = spelling.unsupported?.includes(word.toLowerCase())
    ? `Sluice doesn't have the ${named}. Remove it, or choose another.`
    : `Unknown ${named}. ${advice(word, words, otherSpellings)}`;
  report(place, "error", tree, message);
}

/** Whether a tree is, as written, the kind of value that one side of a union takes. */
function fits(tree: Tree, shape: Shape): boolean {
  if (tree.type === "list") return shape.type === "list";
  if (tree.type === "map") return ["object", "tagged", "record"].includes(shape.type);
  if (shape.type === "string") return typeof tree.value === "string";
  const value = coerce(tree, shape, "");
  return shape.type === "enum" ? shape.words.includes(String(value)) : typeof value === shape.type;
}
