import type { Statement } from "../template/syntax/ast.ts";
import { descendants } from "../template/syntax/walk.ts";

/** Stands for whatever a tag prints. */
export const PRINTED = "\u{fffc}";

/** A prop of a component, as a template's text spells it out. */
export interface WrittenProp {
  at: number;
  name: string;
  value: string;
  /** Whether the object is known to be a component. At the top of a macro, it may be an action. */
  isCertain: boolean;
}

const TOKEN = /"((?:\\.|[^"\\])*)"(\s*:)?|[{}[\],\u{fffc}]/gsu;

/** Reads a template's text as JSON, with all its branches at once, as no one render would show them all. */
export function writtenProps(body: Statement[]): WrittenProp[] {
  const pieces = descendants(body).flatMap((node) =>
    node.kind === "text" ? node : node.kind === "print" ? { at: node.at, text: PRINTED } : []
  ).sort((a, b) => a.at - b.at);
  const text = pieces.map((piece) => piece.text).join("");
  const props: WrittenProp[] = [];
  /** The key that each open object or list is under. */
  const keys: (string | undefined)[] = [];
  /** It holds until a comma, as the branches of an `if` can give one key several values. */
  let key: string | undefined;
  let [piece, pieceStart] = [0, 0];

  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(TOKEN)) {
    while (index! >= pieceStart + pieces[piece].text.length) pieceStart += pieces[piece++].text.length;
    const value = (string ?? token).replaceAll("\\/", "/");
    if (colon || token === ",") key = colon && value;
    else if (token === "}" || token === "]") key = keys.pop();
    else if (token === "{" || token === "[") {
      keys.push(key);
      key = undefined;
    } else if (key !== undefined && keys.every((above) => (above ?? "children") === "children")) {
      props.push({
        at: pieces[piece].at + index! - pieceStart,
        name: key,
        value,
        isCertain: keys.includes("children"),
      });
    }
  }
  return props;
}
