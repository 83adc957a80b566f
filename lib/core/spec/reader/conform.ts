import { z } from "zod";
import { coerce } from "./coerce";
import { type Draft, type Entry, entry, isNull, listFor, type MapDraft, mapFor, textOf } from "./draft";
import { advice, nearest, quoted } from "./nearest";
import { inside, type Place, report } from "./place";
import { type Shape, shapeOf } from "./shape";

type ShapeOf<Type> = Extract<Shape, { type: Type }>;

const anything = z.unknown();

/**
 * Respells a draft the way that its declaration does, and reports the words that the declaration doesn't know.
 * A value of the wrong kind passes through, for the schema to refuse.
 */
export function conform(written: Draft, schema: z.core.$ZodType, outer: Place): Draft {
  const shape = shapeOf(schema);
  const { reshape, finish, unknownKeys } = shape.spelling;
  const place = unknownKeys ? { ...outer, unknownKeys } : outer;
  const filled = written.type === "scalar" ? (place.reading.fill?.(written, place) ?? written) : written;
  const draft = conformShape(reshape?.(filled, place) ?? filled, shape, place);
  return finish?.(draft, place) ?? draft;
}

function conformShape(draft: Draft, shape: Shape, place: Place): Draft {
  switch (shape.type) {
    case "object":
      return conformObject(draft, shape, place);
    case "tagged":
      return conformTagged(draft, shape, place);
    case "union": {
      const option = shape.options.find((each) => fits(draft, shapeOf(each)));
      return conform(draft, option ?? anything, place);
    }
    case "list":
      return conformChildren(draft.type === "list" ? draft : listFor(draft, [draft]), shape.of, place);
    case "record":
      return draft.type === "map" ? conformChildren(draft, shape.of, place) : draft;
    default:
      if (draft.type !== "scalar") return shape.type === "any" ? conformChildren(draft, anything, place) : draft;
      return conformScalar(draft, shape, place);
  }
}

function conformChildren(draft: Exclude<Draft, { type: "scalar" }>, schema: z.core.$ZodType, place: Place): Draft {
  if (draft.type === "list") {
    const items = place.reading.splicesLists ? splicedItems(draft.items, place) : draft.items;
    return { ...draft, items: items.map((item, index) => conform(item, schema, inside(place, index))) };
  }
  const conformed = (each: Entry) => ({ ...each, value: conform(each.value, schema, inside(place, each.key)) });
  return { ...draft, entries: draft.entries.map(conformed) };
}

function splicedItems(items: Draft[], place: Place): Draft[] {
  return items.flatMap((item, index) => {
    if (item.type !== "scalar") return item;
    const filled = place.reading.fill?.(item, inside(place, index)) ?? item;
    return filled.type === "list" ? filled.items : filled;
  });
}

function conformScalar(draft: Extract<Draft, { type: "scalar" }>, shape: Shape, place: Place): Draft {
  const value = coerce(draft, shape, String(place.path.at(-1)));
  if (shape.type === "enum" && typeof value === "string" && !shape.words.includes(value) && !value.includes("{{")) {
    refuseWord(value, draft, { ...shape, otherSpellings: Object.keys(shape.spelling.synonyms ?? {}) }, place);
  }
  return value === draft.value ? draft : { ...draft, value };
}

function conformObject(draft: Draft, shape: ShapeOf<"object">, place: Place): Draft {
  const { shorthand } = shape.spelling;
  let map = draft;
  if (isNull(draft)) map = { ...mapFor(draft, []), home: draft.at };
  else if (draft.type === "scalar" && shorthand) map = mapFor(draft, [entry(shorthand, draft)]);
  if (map.type !== "map") return map;

  const entries = new Map<string, Entry>();
  for (const each of map.entries) {
    const field = shape.fields.get(each.key.toLowerCase()) ?? (shape.rest && { key: each.key, schema: shape.rest });
    if (!field) {
      reportUnknownKey(each, shape, place);
      continue;
    }
    const here = inside(place, field.key);
    if (isNull(each.value) && shapeOf(field.schema).type !== "any") {
      // Where it matters, a choice left blank must not quietly become the default.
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

function reportUnknownKey({ key, keySpan, value }: Entry, shape: ShapeOf<"object">, place: Place) {
  const { ignored, lacking, refused = {}, otherKeys = [] } = shape.spelling;
  const here = inside(place, key);
  if (ignored?.includes(key) || place.unknownKeys === "ignored") return;
  if (Object.hasOwn(refused, key)) return report(here, "error", keySpan, `${quoted(key)} ${refused[key]}`);
  if (lacking?.includes(key)) {
    const isOff = isNull(value) || (value.type === "scalar" && value.value === false);
    if (!isOff) report(here, "warning", keySpan, `Sluice doesn't have ${quoted(key)}, so it is ignored.`);
    return;
  }
  // Where YAML anchors are usually defined.
  if (key.startsWith("x-") && place.unknownKeys !== "error") return;

  const meant = nearest(key, [...shape.keys, ...otherKeys]);
  const isVital = place.reading.vitalKeys?.includes(meant ?? key);
  const severity = isVital ? "error" : place.unknownKeys;
  if (meant && severity === "error") place.reading.explained.push([...place.path, meant]);
  const consequence = severity === "error" ? " here" : ", which is ignored";
  const hint = advice(key, shape.keys, [...shape.fields.keys(), ...otherKeys]);
  report(here, severity, keySpan, `Unknown key ${quoted(key)}${consequence}. ${hint}`);
}

function conformTagged(draft: Draft, shape: ShapeOf<"tagged">, place: Place): Draft {
  const map = textOf(draft) === undefined ? draft : mapFor(draft, [entry(shape.tag, draft)]);
  if (map.type !== "map") return map;
  const tag = map.entries.find(({ key }) => key.toLowerCase() === shape.tag);
  if (!tag) return refuseUntagged(map, shape, place);

  const here = inside(place, shape.tag);
  const filled = conform(tag.value, anything, here);
  const name = textOf(filled);
  if (filled.type !== "scalar" || name === undefined) return map;
  const option = shape.options.get(name.trim().toLowerCase());
  if (!option) {
    refuseWord(name, filled, { ...shape, words: shape.names, otherSpellings: [...shape.options.keys()] }, here);
    return map;
  }
  const named = { ...tag, value: { ...filled, value: option.key } };
  return conform({ ...map, entries: map.entries.map((each) => (each === tag ? named : each)) }, option.schema, place);
}

function refuseUntagged(map: MapDraft, shape: ShapeOf<"tagged">, place: Place): Draft {
  const typo = map.entries.find(({ key }) => nearest(key, [shape.tag]));
  if (typo) {
    const message = `Unknown key ${quoted(typo.key)} here. Did you mean ${quoted(shape.tag)}?`;
    report(inside(place, typo.key), "error", typo.keySpan, message);
    place.reading.explained.push([...place.path, shape.tag]);
  }
  return map;
}

type Choice = Pick<Shape, "spelling"> & { words: string[]; otherSpellings: string[] };

function refuseWord(word: string, draft: Draft, { spelling, words, otherSpellings }: Choice, place: Place) {
  const named = spelling.noun
    ? `${spelling.noun} ${quoted(word)}`
    : `value ${quoted(word)} for ${quoted(place.path.at(-1))}`;
  const message = spelling.lacking?.includes(word.toLowerCase())
    ? `Sluice doesn't have the ${named}. Remove it, or choose another.`
    : `Unknown ${named}. ${advice(word, words, otherSpellings)}`;
  report(place, "error", draft, message);
}

/** Whether a draft is, as written, the kind of value that one side of a union takes. */
function fits(draft: Draft, shape: Shape): boolean {
  if (draft.type === "list") return shape.type === "list";
  if (draft.type === "map") return ["object", "tagged", "record"].includes(shape.type);
  if (shape.type === "string") return typeof draft.value === "string";
  const value = coerce(draft, shape, "");
  return shape.type === "enum" ? shape.words.includes(String(value)) : typeof value === shape.type;
}
