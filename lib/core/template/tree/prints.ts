/** What printed values become in a tree. */
import { type Json, nestsDeeperThan } from "../../json.ts";
import { skipSpace, stringContentEnd } from "../../json_syntax.ts";
import { meter, scanned } from "../meter.ts";
import { jsonValue, MAX_ESCAPE_LENGTH } from "../python/json.ts";
import { str } from "../python/repr.ts";
import type { Value } from "../python/values.ts";
import type { Run } from "../run/control.ts";
import { compileExpression } from "../run/expressions.ts";
import type { Scope } from "../run/scope.ts";
import { compileString } from "../run/text.ts";
import type { Expression, Statement } from "../syntax/ast.ts";
import { addComma, beginEntry, type Build, type Filling, type Plan } from "./containers.ts";
import { needText } from "./cursor.ts";

type Print = Extract<Statement, { kind: "print" }>;

const MAX_BYTES_PER_UNIT = 3;

/** Counts `bytes` towards an upper bound on the text. Near the limit, only the text can say if it fits. */
export function tally(bytes: number): void {
  if ((meter.bytes += bytes) > meter.limits.renderBytes) needText();
}

/** The `x` in `x | tojson`. */
export function jsonOperand(node: Expression): Expression | undefined {
  if (node.kind !== "filter" || node.args.length > 0) return;
  return node.name === "tojson" ? node.of : node.name === "safe" ? jsonOperand(node.of) : undefined;
}

function rawText({ at }: Print, value: Value): string {
  meter.at = at;
  const text = scanned(str(value));
  tally(text.length * MAX_BYTES_PER_UNIT);
  return text;
}

function parsePrinted(text: string, depth: number): Json {
  try {
    const value = JSON.parse(text);
    return nestsDeeperThan(value, meter.limits.depth - Math.min(depth, meter.limits.depth)) ? needText() : value;
  } catch {
    return needText();
  }
}

/** A print that must be one whole value. */
export function planPrint(node: Print, scope: Scope, depth: number): Build {
  const operand = jsonOperand(node.value);
  if (!operand) {
    const evaluate = compileExpression(node.value, scope);
    return (frame) => {
      const value = evaluate(frame);
      return Number.isSafeInteger(value) ? jsonValue(value, meter) : parsePrinted(rawText(node, value), depth);
    };
  }
  const evaluate = compileExpression(operand, scope);
  return (frame) => {
    const value = evaluate(frame);
    if (typeof value === "string") {
      meter.bytes += 2 + value.length * MAX_ESCAPE_LENGTH;
      return value;
    }
    meter.at = node.value.at;
    return jsonValue(value, meter, depth + 1);
  };
}

/** A print among a container's entries, which may be nothing, a comma or an item. */
export function planLoosePrint(node: Print, scope: Scope, depth: number): Run<Filling> {
  const evaluate = compileExpression(node.value, scope);
  return (frame, filling) => {
    const text = rawText(node, evaluate(frame));
    if (text === "") return;
    const start = skipSpace(text, 0);
    if (start > 0) filling.dropsComma = false;
    if (start === text.length) return;
    if (text[start] === "," && skipSpace(text, start + 1) === text.length) return addComma(filling);
    beginEntry(filling);
    (Array.isArray(filling.target) ? filling.target : needText()).push(parsePrinted(text, depth));
  };
}

/** A JSON string, from the text and statements between its quotes. */
export function planString(parts: Statement[], scope: Scope): Plan {
  if (parts.every((part) => part.kind === "text")) return JSON.parse(`"${parts.map(({ text }) => text).join("")}"`);
  const read = compileString(parts, scope);
  return (frame) => {
    const text = scanned(read(frame));
    tally(text.length * MAX_BYTES_PER_UNIT);
    if (stringContentEnd(text, 0) < text.length) needText();
    return text.includes("\\") ? JSON.parse(`"${text}"`) : text;
  };
}
