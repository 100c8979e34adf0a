import { COMPARISONS, equals, isNone } from "../python/compare.ts";
import { isMapping } from "../python/dict.ts";
import { operate } from "../python/operators.ts";
import { str } from "../python/repr.ts";
import { isIterable } from "../python/sequences.ts";
import { type Builtin, takes } from "../python/signature.ts";
import { isLower, isUpper } from "../python/strings.ts";
import { Callable, Markup, numberIn, Range, textIn, Tuple, typeName, Undefined, type Value } from "../python/values.ts";
import type { Comparison } from "../syntax/ast.ts";

export type Test = Builtin<Value, boolean>;

const COMPARISON_NAMES: [Comparison, ...string[]][] = [
  ["==", "eq", "equalto"],
  ["!=", "ne"],
  ["<", "lt", "lessthan"],
  ["<=", "le"],
  [">", "gt", "greaterthan"],
  [">=", "ge"],
];

function isSequence(value: Value): boolean {
  if (value instanceof Undefined) return !value.strict;
  return textIn(value) !== undefined || Array.isArray(value) || isMapping(value) || value instanceof Tuple ||
    value instanceof Range;
}

/** The tests of a value. `library.ts` adds the two that ask about the library itself. */
export const VALUE_TESTS: Record<string, Test> = {
  ...Object.fromEntries(
    COMPARISON_NAMES.flatMap((names) => names.map((name) => [name, takes("_other", COMPARISONS[names[0]])])),
  ),
  boolean: takes("", (value) => typeof value === "boolean"),
  callable: takes("", (value) => value instanceof Callable || value instanceof Undefined),
  defined: takes("", (value) => !(value instanceof Undefined)),
  divisibleby: takes("num", (value, divisor) => equals(operate("%", value, divisor), 0)),
  escaped: takes("", (value) => value instanceof Markup),
  even: takes("", (value) => equals(operate("%", value, 2), 0)),
  false: takes("", (value) => value === false),
  float: takes("", (value) => typeName(value) === "float"),
  in: takes("seq", COMPARISONS.in),
  integer: takes("", (value) => typeName(value) === "int"),
  iterable: takes("", isIterable),
  lower: takes("", (value) => isLower(str(value))),
  mapping: takes("", (value) => isMapping(value)),
  none: takes("", isNone),
  number: takes("", (value) => numberIn(value) !== undefined),
  odd: takes("", (value) => equals(operate("%", value, 2), 1)),
  sameas: takes("other", (value, other) => value === other),
  sequence: takes("", isSequence),
  string: takes("", (value) => textIn(value) !== undefined),
  true: takes("", (value) => value === true),
  undefined: takes("", (value) => value instanceof Undefined),
  upper: takes("", (value) => isUpper(str(value))),
};
