import { raise } from "../fault.ts";
import { fixed, floatText, isNegative } from "../python/decimal.ts";
import { expectFloat, expectNumber, floatFrom, intFromText, negate, round, wholeToInt } from "../python/numbers.ts";
import { operate } from "../python/operators.ts";
import { isTrue } from "../python/sequences.ts";
import { type Builtin, takes } from "../python/signature.ts";
import { expectInt, isInt, textIn, toFloat, toInt, wrongType } from "../python/values.ts";

export const NUMBER_FILTERS: Record<string, Builtin> = {
  abs: takes("", (value) => {
    if (!isInt(value)) return isNegative(expectFloat(value)) ? negate(value) : value;
    return expectNumber(value) < 0 ? negate(value) : expectNumber(value);
  }),
  filesizeformat: takes("binary?", (value, binary = false) => {
    const bytes = floatFrom(value) ?? wrongType("a number", value);
    const base = isTrue(binary) ? 1024 : 1000;
    if (bytes < base) return bytes === 1 ? "1 Byte" : `${wholeToInt(Math.trunc(bytes))} Bytes`;
    let power = 1;
    while (power < 8 && !(bytes < base ** (power + 1))) power++;
    const size = (base * bytes) / base ** (power + 1);
    const unit = base === 1024 ? `${"KMGTPEZY"[power - 1]}iB` : `${"kMGTPEZY"[power - 1]}B`;
    return `${Number.isFinite(size) ? fixed(size, 1) : floatText(size)} ${unit}`;
  }),
  float: takes("default?", (value, fallback = toFloat(0)) => {
    const number = floatFrom(value);
    return number === undefined ? fallback : toFloat(number);
  }),
  int: takes("default? base?", (value, fallback = 0, base = 10) => {
    if (isInt(value)) return typeof value === "number" ? value : toInt(BigInt(value));
    const text = textIn(value);
    const parsed = text !== undefined && isInt(base) ? intFromText(text, Number(base)) : undefined;
    if (parsed !== undefined) return parsed;
    const number = floatFrom(value) ?? NaN;
    const isUnusable = text === undefined ? Number.isNaN(number) : !Number.isFinite(number);
    return isUnusable ? fallback : wholeToInt(Math.trunc(number));
  }),
  round: takes("precision? method?", (value, precision = 0, method = "common") => {
    if (method === "common") {
      return precision === null ? wholeToInt(expectFloat(round(value, 0))) : round(value, expectInt(precision));
    }
    if (method !== "ceil" && method !== "floor") return raise('The method must be "common", "ceil" or "floor"');
    const scale = operate("**", 10, precision);
    const scaled = operate("*", value, scale);
    return operate("/", isInt(scaled) ? scaled : wholeToInt(Math[method](expectFloat(scaled))), scale);
  }),
};
