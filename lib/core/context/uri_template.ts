/** The part of RFC 6570 that can be matched without guessing: `{name}`, and `{+name}` at the end. */
import { ToolfaceError } from "../errors.ts";
import { quote } from "../json.ts";
import { percentDecoded } from "../text.ts";

export interface UriTemplate {
  names: string[];
  match(uri: string): Record<string, string> | undefined;
}

const MAX_URI_LENGTH = 8192;

export function parseUriTemplate(template: string): UriTemplate {
  const refuse = (rule: string): never => {
    throw new ToolfaceError("invalid_option", `Invalid resource URI ${quote(template)}: it ${rule}.`);
  };
  if (!/^[a-z][a-z\d+.-]*:\S+$/i.test(template)) refuse('needs a scheme and no spaces, as in "docs://guide"');
  if (/^ui:/i.test(template)) refuse('must not start with "ui:", which is for views');
  const parts = template.split(/\{(\+?\w+)\}/);
  const [texts, variables] = [0, 1].map((parity) => parts.filter((_, index) => index % 2 === parity));
  const names = variables.map((variable) => variable.replace("+", ""));
  if (texts.some((text) => /[{}]/.test(text))) refuse("can have only {name}, and {+name} at its end");
  if (new Set(names).size < names.length) refuse("has a variable twice");

  const escaped = (text: string): string => text.replace(/[^\w]/g, "\\$&");
  const groups = variables.map((variable, index) => {
    const [next, isLast] = [texts[index + 1], index === variables.length - 1];
    if (variable.startsWith("+")) return isLast && !next ? "(.+)" : refuse("can have {+name} only at its end");
    if (!next && !isLast) refuse("needs text between its variables");
    // Of several variables in one segment, all but the last end at the next character, which keeps matching linear.
    return `([^/?#${isLast || /[/?#]/.test(next) ? "" : escaped(next[0])}]+)${escaped(next)}`;
  });
  const pattern = new RegExp(`^${escaped(texts[0])}${groups.join("")}$`);

  const plain = percentDecoded(template) ?? template;
  return {
    names,
    match(uri) {
      // Else another spelling of a guarded URI would fall through to a template.
      if (names.length === 0) return (percentDecoded(uri) ?? uri) === plain ? {} : undefined;
      const found = uri.length <= MAX_URI_LENGTH ? pattern.exec(uri) : null;
      const values = found?.slice(1).map((text, index) => valueOf(text, variables[index]));
      if (values?.every((value) => value !== undefined)) {
        return Object.fromEntries(names.map((name, index) => [name, values[index]!]));
      }
    },
  };
}

/** Handlers join these to paths, so none may lead elsewhere. */
function valueOf(text: string, variable: string): string | undefined {
  const value = percentDecoded(text) ?? "";
  const segments = variable.startsWith("+") ? value.split("/") : [value];
  return segments.some((segment) => /^\.{0,2}$|[/\\\0]/.test(segment)) ? undefined : value;
}
