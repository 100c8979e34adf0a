import { raise } from "../fault.ts";
import { joinAll, scanned } from "../meter.ts";
import { dictOf, entriesOf, isMapping } from "../python/dict.ts";
import { jsonText } from "../python/json.ts";
import { expectNumber } from "../python/numbers.ts";
import { operate } from "../python/operators.ts";
import { escapeHtml, likeOriginal, str } from "../python/repr.ts";
import { isIterable, isTrue, itemsOf, lengthOf, unpack } from "../python/sequences.ts";
import { type Builtin, takes } from "../python/signature.ts";
import { splitFromEnd, STR_METHODS } from "../python/str_methods.ts";
import {
  capitalize,
  center,
  repeatText,
  replaceMatches,
  replaceText,
  sliceText,
  splitLines,
  WHITESPACE,
} from "../python/strings.ts";
import { expectInt, expectText, Markup, textIn, Tuple, type Value } from "../python/values.ts";

const TITLE_WORD = new RegExp(`[^-({[<${WHITESPACE}]+`, "gu");

/** A filter that works on the text of any value, and keeps Markup as Markup. */
function onText(parameters: string, change: (text: string, ...args: Value[]) => string): Builtin {
  return takes(parameters, (value, ...args) => likeOriginal(value, change(scanned(str(value)), ...args)));
}

function indentation(width: Value): string {
  return textIn(width) ?? repeatText(" ", expectInt(width));
}

function percentEncode(value: Value, inQuery: boolean): string {
  return replaceMatches(str(value), /[^\w.~-]/gu, (char) => {
    if (inQuery ? char === " " : char === "/") return inQuery ? "+" : char;
    if (/\p{Surrogate}/u.test(char)) raise("The text holds half of a character");
    return "!'()*".includes(char) ? `%${char.charCodeAt(0).toString(16).toUpperCase()}` : encodeURIComponent(char);
  });
}

const escape: Builtin = takes("", (value) => new Markup(escapeHtml(value)));

export const TEXT_FILTERS: Record<string, Builtin> = {
  capitalize: onText("", capitalize),
  center: onText("width?", (text, width = 80) => center(text, expectInt(width))),
  e: escape,
  escape,
  forceescape: takes("", (value) => new Markup(escapeHtml(str(value)))),
  format: (value, args, keywords) => {
    if (args.length && keywords) raise('"format" takes plain or named arguments, not both');
    return operate("%", likeOriginal(value, str(value)), keywords ? dictOf(keywords) : new Tuple(args));
  },
  indent: takes("width? first? blank?", (value, width = 4, first = false, blank = false) => {
    const margin = indentation(width);
    const indents = (line: string, index: number): boolean => (index ? line !== "" || isTrue(blank) : isTrue(first));
    const lines = splitLines(`${expectText(value)}\n`).entries();
    return likeOriginal(value, joinAll(lines, "\n", ([index, line]) => (indents(line, index) ? margin + line : line)));
  }),
  lower: onText("", (text) => text.toLowerCase()),
  replace: takes(
    "old new count?",
    (value, old, next, count = null) => replaceText(str(value), str(old), str(next), expectInt(count ?? -1)),
  ),
  safe: takes("", (value) => new Markup(str(value))),
  string: takes("", (value) => likeOriginal(value, str(value))),
  title: takes("", (value) =>
    replaceMatches(str(value), TITLE_WORD, (word) => {
      const [first] = word;
      return first.toUpperCase() + word.slice(first.length).toLowerCase();
    })),
  tojson: takes(
    "indent?",
    (value, indent = null) => new Markup(jsonText(value, indent === null ? undefined : indentation(indent))),
  ),
  trim: onText("chars?", (text, chars = null) => STR_METHODS.get("strip")!(text, [chars]) as string),
  truncate: takes(
    "length? killwords? end? leeway?",
    (value, length = 255, killWords = false, end = "...", leeway = null) => {
      const [limit, slack] = [length, leeway ?? 5].map((number) => Number(expectNumber(number)));
      if (limit < lengthOf(end) || slack < 0) raise('"truncate" needs room for its end, and no negative leeway');
      if (lengthOf(value) <= limit + slack) return value;
      const kept = sliceText(expectText(value), 0, expectInt(length) - lengthOf(end));
      return operate("+", likeOriginal(value, isTrue(killWords) ? kept : splitFromEnd(kept, " ", 1)[0]), end);
    },
  ),
  upper: onText("", (text) => text.toUpperCase()),
  urlencode: takes("", (value) => {
    if (textIn(value) !== undefined || !isIterable(value)) return percentEncode(value, false);
    const pairs = isMapping(value) ? entriesOf(value) : itemsOf(value).map((pair) => unpack(pair, 2));
    return joinAll(pairs, "&", ([key, item]) => `${percentEncode(key, true)}=${percentEncode(item, true)}`);
  }),
  wordcount: takes("", (value) => {
    let count = 0;
    replaceMatches(str(value), /[\p{L}\p{N}_]+/gu, () => (count++, ""));
    return count;
  }),
};
