import { raise } from "../fault.ts";
import { concat, spend } from "../meter.ts";
import type { BinaryOperator } from "../syntax/ast.ts";
import { arithmetic } from "./numbers.ts";
import { printf } from "./printf.ts";
import { escapeHtml, likeOriginal } from "./repr.ts";
import { repeatText } from "./strings.ts";
import { isInt, Markup, numberIn, textIn, Tuple, typeName, Undefined, type Value } from "./values.ts";

/** `left operator right`, for any operands. */
export function operate(operator: BinaryOperator, left: Value, right: Value): Value {
  if (numberIn(left) !== undefined && numberIn(right) !== undefined) return arithmetic(operator, left, right);
  const text = textIn(left);
  if (operator === "%" && text !== undefined) return likeOriginal(left, printf(text, right, left instanceof Markup));
  const result = operator === "+"
    ? join(left, right)
    : operator === "*"
    ? repeat(left, right) ?? repeat(right, left)
    : undefined;
  if (result !== undefined) return result;
  for (const side of [left, right]) if (side instanceof Undefined) side.fail();
  const joinsText = operator === "+" && (text ?? textIn(right)) !== undefined;
  return raise(
    `Cannot apply "${operator}" to ${typeName(left)} and ${typeName(right)}`,
    joinsText ? 'Join text with "~".' : undefined,
  );
}

function join(left: Value, right: Value): Value | undefined {
  if (typeof left === "string" && typeof right === "string") return concat(left, right);
  if (textIn(left) !== undefined && textIn(right) !== undefined) {
    return new Markup(concat(escapeHtml(left), escapeHtml(right)));
  }
  if (left instanceof Tuple && right instanceof Tuple) return new Tuple(join(left.items, right.items) as Value[]);
  if (!Array.isArray(left) || !Array.isArray(right)) return;
  // Copying is cheap, and templates often grow a list with `ns.items + [item]`.
  spend((left.length + right.length) / 8);
  return left.concat(right);
}

function repeat(value: Value, count: Value): Value | undefined {
  if (!isInt(count)) return;
  const times = Math.max(0, Number(count));
  const text = textIn(value);
  if (text !== undefined) return likeOriginal(value, repeatText(text, times));
  if (value instanceof Tuple) return new Tuple(repeat(value.items, count) as Value[]);
  if (!Array.isArray(value)) return;
  const length = value.length && value.length * times;
  spend(length);
  return Array.from({ length }, (_, index) => value[index % value.length]);
}
