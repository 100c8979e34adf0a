import { raise, unsupported } from "../fault.ts";
import { joinAll, scanned } from "../meter.ts";
import { entriesOf, expectMapping } from "./dict.ts";
import { format } from "./format.ts";
import { escapeHtml } from "./repr.ts";
import { isTrue, itemsOf } from "./sequences.ts";
import { type Builtin, table, takes } from "./signature.ts";
import {
  capitalize,
  center,
  codePoints,
  isLower,
  isUpper,
  pad,
  replaceMatches,
  replaceText,
  reverseText,
  searched,
  sliceText,
  split,
  splitLines,
  splitWords,
  strip,
  stripEnd,
  stripStart,
} from "./strings.ts";
import { expectInt, expectText, type Keywords, Markup, Tuple, type Value } from "./values.ts";

type Method = Builtin<string>;

const CASED_WORD = /\p{Cased}+/gu;

function stripping(cut: typeof strip): Method {
  return takes(
    "_chars?",
    (text, chars = null) => cut(scanned(text), chars === null ? undefined : new Set(scanned(expectText(chars)))),
  );
}

function justifying(justify: (text: string, width: number, fill: string) => string): Method {
  return takes("_width _fillchar?", (text, width, fill = " ") => {
    if (codePoints(expectText(fill)).length !== 1) raise("The fill must be exactly one character");
    return justify(text, expectInt(width), expectText(fill));
  });
}

function matching(pattern: RegExp): Method {
  return takes("", (text) => pattern.test(scanned(text)));
}

/** A method that looks within `text[start:end]`. `part` is missing where that starts past its end. */
function searching(search: (part: string | undefined, needle: Value, offset: number) => Value): Method {
  return takes("_sub _start? _end?", (text, needle, from = null, to = null) => {
    const { length } = codePoints(text);
    const position = (bound: number): number => (bound < 0 ? Math.max(0, bound + length) : bound);
    const start = from === null ? 0 : position(expectInt(from));
    const end = to === null ? length : Math.min(length, position(expectInt(to)));
    return search(start > end ? undefined : sliceText(text, start, end), needle, start);
  });
}

function finding(method: "indexOf" | "lastIndexOf", isRequired: boolean): Method {
  return searching((part, needle, offset) => {
    const wanted = expectText(needle);
    const index = part === undefined ? -1 : searched(part, wanted)[method](wanted);
    if (index >= 0) return offset + codePoints(part!.slice(0, index)).length;
    return isRequired ? raise("The substring was not found") : -1;
  });
}

function affixed(method: "startsWith" | "endsWith"): Method {
  return searching((part, affix) =>
    (affix instanceof Tuple ? itemsOf(affix) : [affix]).some((item) => {
      const wanted = scanned(expectText(item));
      return part?.[method](wanted) ?? false;
    })
  );
}

function expectSeparator(value: Value): string {
  return expectText(value) || raise("The separator is empty");
}

function splitFromStart(text: string, separator: Value, limit: number): string[] {
  return separator === null ? splitWords(text, limit) : split(text, expectSeparator(separator), limit);
}

export function splitFromEnd(text: string, separator: Value, limit: number): string[] {
  const mirrored = separator === null ? null : reverseText(expectText(separator));
  return splitFromStart(reverseText(text), mirrored, limit).map(reverseText).reverse();
}

function keywordsOf(mapping: Value): Keywords {
  return new Map(entriesOf(expectMapping(mapping)).map(([key, value]) => [String(key), value]));
}

function refused(name: string): [string, Method] {
  return [name, () => unsupported(`The method "${name}"`)];
}

export const STR_METHODS: ReadonlyMap<string, Method> = table<Method>({
  upper: takes("", (text) => scanned(text).toUpperCase()),
  lower: takes("", (text) => scanned(text).toLowerCase()),
  casefold: takes(
    "",
    (text) => replaceMatches(text, /\p{CWCF}/gu, (char) => char.toLowerCase().toUpperCase().toLowerCase()),
  ),
  swapcase: takes(
    "",
    (text) =>
      replaceMatches(
        text,
        /\p{Uppercase}+|\p{Lowercase}+/gu,
        (run) => (isUpper(run) ? run.toLowerCase() : run.toUpperCase()),
      ),
  ),
  capitalize: takes("", capitalize),
  title: takes("", (text) => replaceMatches(text, CASED_WORD, capitalize)),
  strip: stripping(strip),
  lstrip: stripping(stripStart),
  rstrip: stripping(stripEnd),
  removeprefix: takes(
    "_prefix",
    (text, prefix) => (scanned(text).startsWith(expectText(prefix)) ? text.slice(expectText(prefix).length) : text),
  ),
  removesuffix: takes(
    "_suffix",
    (
      text,
      suffix,
    ) => (scanned(text).endsWith(expectText(suffix)) ? text.slice(0, text.length - expectText(suffix).length) : text),
  ),
  center: justifying(center),
  ljust: justifying((text, width, fill) => pad(text, width, fill, () => 0)),
  rjust: justifying((text, width, fill) => pad(text, width, fill, (gap) => gap)),
  zfill: takes("_width", (text, width) => {
    const sign = /^[+-]?/.exec(text)![0];
    return sign + pad(text.slice(sign.length), expectInt(width) - sign.length, "0", (gap) => gap);
  }),
  replace: takes(
    "_old _new _count?",
    (text, old, next, count = -1) => replaceText(text, expectText(old), expectText(next), expectInt(count)),
  ),
  split: takes(
    "sep? maxsplit?",
    (text, separator = null, limit = -1) => splitFromStart(text, separator, expectInt(limit)),
  ),
  rsplit: takes(
    "sep? maxsplit?",
    (text, separator = null, limit = -1) => splitFromEnd(text, separator, expectInt(limit)),
  ),
  splitlines: takes("keepends?", (text, keepEnds = false) => splitLines(text, isTrue(keepEnds))),
  partition: takes("_sep", (text, separator) => {
    const [before, after] = split(text, expectSeparator(separator), 1);
    return new Tuple(after === undefined ? [text, "", ""] : [before, separator, after]);
  }),
  rpartition: takes("_sep", (text, separator) => {
    const [before, after] = splitFromEnd(text, expectSeparator(separator), 1);
    return new Tuple(after === undefined ? ["", "", text] : [before, separator, after]);
  }),
  join: takes("_iterable", (separator, items) => joinAll(itemsOf(items), separator, expectText)),
  format: (text, args, keywords) => format(text, args, keywords),
  format_map: takes("_mapping", (text, mapping) => format(text, [], keywordsOf(mapping))),
  startswith: affixed("startsWith"),
  endswith: affixed("endsWith"),
  find: finding("indexOf", false),
  rfind: finding("lastIndexOf", false),
  index: finding("indexOf", true),
  rindex: finding("lastIndexOf", true),
  count: searching((part, needle) => {
    const wanted = expectText(needle);
    if (part === undefined) return 0;
    return wanted ? split(part, wanted, -1).length - 1 : codePoints(part).length + 1;
  }),
  isalpha: matching(/^\p{L}+$/u),
  isalnum: matching(/^[\p{L}\p{N}]+$/u),
  isascii: matching(/^\p{ASCII}*$/u),
  isdecimal: matching(/^\p{Nd}+$/u),
  // Strings, since a bundler escapes those but not literals, which break in a page that is not UTF-8.
  isdigit: matching(new RegExp("^[\\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨]+$", "u")),
  isnumeric: matching(new RegExp("^[\\p{N}一二三四五六七八九十百千万零]+$", "u")),
  isidentifier: matching(/^[\p{XID_Start}_]\p{XID_Continue}*$/u),
  isprintable: takes("", (text) => !/(?! )[\p{C}\p{Z}]/u.test(scanned(text))),
  isspace: takes("", (text) => text !== "" && stripStart(scanned(text)) === ""),
  islower: takes("", isLower),
  isupper: takes("", isUpper),
  istitle: takes("", (text) => /\p{Cased}/u.test(text) && replaceMatches(text, CASED_WORD, capitalize) === text),
  ...Object.fromEntries(["encode", "expandtabs", "maketrans", "translate"].map(refused)),
});

/** Calls a str method on Markup, which escapes the text that it takes in and gives Markup back. */
export function callOnMarkup(name: string, { text }: Markup, args: Value[], keywords?: Keywords): Value {
  if (name === "format") return new Markup(format(text, args, keywords, true));
  const escaped = args.map((arg, index) => {
    if (name === "join") return itemsOf(arg).map(escapeHtml);
    return index === 1 && ["replace", "center", "ljust", "rjust"].includes(name) ? escapeHtml(arg) : arg;
  });
  const mark = (value: Value): Value => {
    if (typeof value === "string") return new Markup(value);
    return Array.isArray(value) ? value.map(mark) : value instanceof Tuple ? new Tuple(value.items.map(mark)) : value;
  };
  return mark(STR_METHODS.get(name)!(text, escaped, keywords));
}
