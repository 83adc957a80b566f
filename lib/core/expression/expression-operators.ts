import { isObject, type Json, jsonEquals } from "@/lib/core/json";
import { includesText } from "@/lib/core/long-text";

type Operator = (left: Json, right: Json) => Json;

export function lengthOf(value: Json): number {
  if (typeof value === "string" || Array.isArray(value)) return value.length;
  return isObject(value) ? Object.keys(value).length : 0;
}

/** As in Python, an empty list or map is false. */
export function isTruthy(value: Json): boolean {
  return typeof value === "object" ? lengthOf(value) > 0 : Boolean(value);
}

function isIn(item: Json, whole: Json): boolean {
  if (Array.isArray(whole)) return whole.some((member) => jsonEquals(member, item));
  if (typeof item !== "string") return false;
  return typeof whole === "string" ? includesText(whole, item) : isObject(whole) && Object.hasOwn(whole, item);
}

function isNumber(value: Json): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

function ordering(holds: (left: number | bigint | string, right: number | bigint | string) => boolean): Operator {
  return (left, right) =>
    ((isNumber(left) && isNumber(right)) || (typeof left === "string" && typeof right === "string")) &&
    holds(left, right);
}

/**
 * Builds an arithmetic operator. `exactly` is used instead of `compute` for two integers of which one is a `bigint`.
 */
function arithmetic(
  compute: (left: number, right: number) => number,
  exactly?: (left: bigint, right: bigint) => bigint,
): Operator {
  return (left, right) => {
    if (!isNumber(left) || !isNumber(right)) return null;
    const value = compute(Number(left), Number(right));
    if (!Number.isFinite(value)) return null;
    const isBig = typeof left === "bigint" || typeof right === "bigint";
    const areWhole = Number.isInteger(Number(left)) && Number.isInteger(Number(right));
    const exact = isBig && areWhole ? exactly?.(BigInt(left), BigInt(right)) : undefined;
    if (exact === undefined) return value;
    return Number.isSafeInteger(Number(exact)) ? Number(exact) : exact;
  };
}

const add = arithmetic(
  (left, right) => left + right,
  (left, right) => left + right,
);

/** As in Python, the remainder has the sign of the divisor. */
const remainder = (left: bigint, right: bigint) => ((left % right) + right) % right;

/**
 * The binary operators. None throws: with operands of the wrong type, a comparison is false and arithmetic gives
 * `None`.
 */
export const operators: Record<string, Operator> = {
  "==": jsonEquals,
  "!=": (left, right) => !jsonEquals(left, right),
  is: jsonEquals,
  "is not": (left, right) => !jsonEquals(left, right),
  in: isIn,
  "not in": (left, right) => !isIn(left, right),
  "<": ordering((left, right) => left < right),
  "<=": ordering((left, right) => left <= right),
  ">": ordering((left, right) => left > right),
  ">=": ordering((left, right) => left >= right),
  "+": (left, right) => (typeof left === "string" && typeof right === "string" ? left + right : add(left, right)),
  "-": arithmetic(
    (left, right) => left - right,
    (left, right) => left - right,
  ),
  "*": arithmetic(
    (left, right) => left * right,
    (left, right) => left * right,
  ),
  "/": arithmetic((left, right) => left / right),
  "//": arithmetic(
    (left, right) => Math.floor(left / right),
    (left, right) => (left - remainder(left, right)) / right,
  ),
  "%": arithmetic((left, right) => left - right * Math.floor(left / right), remainder),
};
