import { raise } from "../fault.ts";
import { checkDepth, scanned, spend } from "../meter.ts";
import type { Comparison } from "../syntax/ast.ts";
import { entriesOf, isMapping, lookup, sizeOf } from "./dict.ts";
import { isIterable, itemsOf, iterate } from "./sequences.ts";
import { compareText, searched } from "./strings.ts";
import {
  ABSENT,
  DictView,
  expectText,
  failIfStrict,
  numberIn,
  Range,
  textIn,
  Tuple,
  typeName,
  Undefined,
  type Value,
  wrongType,
} from "./values.ts";

export const COMPARISONS: Record<Comparison, (left: Value, right: Value) => boolean> = {
  "==": (left, right) => equals(left, right),
  "!=": (left, right) => !equals(left, right),
  "<": (left, right) => order(left, right) < 0,
  "<=": (left, right) => order(left, right) <= 0,
  ">": (left, right) => order(left, right) > 0,
  ">=": (left, right) => order(left, right) >= 0,
  "in": (item, container) => contains(container, item),
  "not in": (item, container) => !contains(container, item),
};

export function isNone(value: Value): boolean {
  return value === null || value === ABSENT;
}

/** The items of two lists, two tuples or two ranges. */
function itemsOfAlike(left: Value, right: Value): [Value[], Value[]] | undefined {
  const isSequence = Array.isArray(left) || left instanceof Tuple || left instanceof Range;
  return isSequence && typeName(left) === typeName(right) ? [itemsOf(left), itemsOf(right)] : undefined;
}

export function equals(left: Value, right: Value, depth = 0): boolean {
  if (typeof left === "string" && typeof right === "string") return scanned(left) === right;
  if (typeof left === "number" && typeof right === "number") return left === right;
  if (left === null && typeof right !== "object") return false;
  failIfStrict(left);
  failIfStrict(right);
  if (left === right || (isNone(left) && isNone(right))) return true;
  if (left instanceof Undefined) return right instanceof Undefined;
  if (textIn(left) !== undefined) return scanned(textIn(left)!) === textIn(right);
  if (numberIn(left) !== undefined) return numberIn(right) !== undefined && order(left, right) === 0;
  checkDepth(depth);
  const same = (a: Value, b: Value | undefined): boolean => b !== undefined && (a === b || equals(a, b, depth + 1));
  if (isMapping(left) && isMapping(right)) {
    return sizeOf(left) === sizeOf(right) && entriesOf(left).every(([key, value]) => same(value, lookup(right, key)));
  }
  if (left instanceof DictView && right instanceof DictView && left.type !== "dict_values") {
    return left.read().length === right.read().length && left.read().every((item) => contains(right, item));
  }
  const [a, b] = itemsOfAlike(left, right) ?? [];
  return a !== undefined && a.length === b!.length && a.every((item, index) => same(item, b![index]));
}

/** Negative, zero or positive as `left` is less than, equal to or greater than `right`; NaN with a NaN. */
export function order(left: Value, right: Value, depth = 0): number {
  const x = numberIn(left);
  const y = numberIn(right);
  if (x !== undefined && y !== undefined) return x < y ? -1 : x > y ? 1 : x >= y ? 0 : NaN;
  if (textIn(left) !== undefined && textIn(right) !== undefined) return compareText(textIn(left)!, textIn(right)!);
  checkDepth(depth);
  const [a, b] = (left instanceof Range ? undefined : itemsOfAlike(left, right)) ?? [];
  if (a && b) {
    const index = a.findIndex((item, at) => at < b.length && item !== b[at] && !equals(item, b[at], depth + 1));
    return index < 0 ? a.length - b.length : order(a[index], b[index], depth + 1);
  }
  for (const side of [left, right]) if (side instanceof Undefined) side.fail();
  return raise(`Cannot order ${typeName(left)} and ${typeName(right)}`);
}

export function contains(container: Value, item: Value): boolean {
  const text = textIn(container);
  if (text !== undefined) return searched(text, expectText(item)).includes(expectText(item));
  if (isMapping(container)) return lookup(container, item) !== undefined;
  if (!isIterable(container)) wrongType("something to look in", container);
  for (const candidate of iterate(container)) if (candidate === item || equals(candidate, item)) return true;
  return false;
}

/** A stable sort, also in reverse, into a new list. */
export function sorted<T extends Value>(items: readonly T[], keyOf: (item: T) => Value, reverse = false): T[] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  keyed.sort((a, b) => {
    spend(0.125);
    return reverse ? order(b.key, a.key) : order(a.key, b.key);
  });
  return keyed.map(({ item }) => item);
}
