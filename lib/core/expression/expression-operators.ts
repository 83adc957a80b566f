import { isObject, type Json } from "@/lib/core/json";

type Operator = (left: Json, right: Json) => Json;

export function lengthOf(value: Json): number {
  if (typeof value === "string" || Array.isArray(value)) return value.length;
  return isObject(value) ? Object.keys(value).length : 0;
}

/** As in Python, an empty list or map is false. */
export function isTruthy(value: Json): boolean {
  return typeof value === "object" ? lengthOf(value) > 0 : Boolean(value);
}

function equals(left: Json | undefined, right: Json | undefined): boolean {
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => equals(item, right[index]));
  }
  if (isObject(left) && isObject(right)) {
    return lengthOf(left) === lengthOf(right) && Object.keys(left).every((key) => equals(left[key], right[key]));
  }
  return left === right;
}

function isIn(item: Json, whole: Json): boolean {
  if (Array.isArray(whole)) return whole.some((member) => equals(member, item));
  if (typeof item !== "string") return false;
  return typeof whole === "string" ? whole.includes(item) : isObject(whole) && Object.hasOwn(whole, item);
}

function ordering(holds: (left: number | string, right: number | string) => boolean): Operator {
  return (left, right) =>
    ((typeof left === "number" && typeof right === "number") ||
      (typeof left === "string" && typeof right === "string")) &&
    holds(left, right);
}

function arithmetic(compute: (left: number, right: number) => number): Operator {
  return (left, right) => {
    const value = typeof left === "number" && typeof right === "number" ? compute(left, right) : Number.NaN;
    return Number.isFinite(value) ? value : null;
  };
}

const add = arithmetic((left, right) => left + right);

/** None of them fails: values of the wrong kind compare as false and compute to `None`. */
export const operators: Record<string, Operator> = {
  "==": equals,
  "!=": (left, right) => !equals(left, right),
  is: equals,
  "is not": (left, right) => !equals(left, right),
  in: isIn,
  "not in": (left, right) => !isIn(left, right),
  "<": ordering((left, right) => left < right),
  "<=": ordering((left, right) => left <= right),
  ">": ordering((left, right) => left > right),
  ">=": ordering((left, right) => left >= right),
  "+": (left, right) => (typeof left === "string" && typeof right === "string" ? left + right : add(left, right)),
  "-": arithmetic((left, right) => left - right),
  "*": arithmetic((left, right) => left * right),
  "/": arithmetic((left, right) => left / right),
  "//": arithmetic((left, right) => Math.floor(left / right)),
  "%": arithmetic((left, right) => left - right * Math.floor(left / right)),
};
