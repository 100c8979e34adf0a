import { type JsonObject, quote } from "../json.ts";
import { suggest } from "../text.ts";
import { nodesOf, textOf } from "../widgets/tree.ts";

/** What the widget view draws. A test holds the two lists equal. */
export const DRAWN_TYPES: readonly string[] = (
  "Card ListView Basic Box Row Col Form Spacer Divider Transition ListViewItem Table Table.Row Table.Cell Title Text " +
  "Caption Markdown Badge Icon Image Label Chart Button Input Textarea Select DatePicker Checkbox RadioGroup"
).split(" ");
const SHOW_A_VALUE = ["Title", "Text", "Caption", "Markdown"];
const MAX_NOTES = 5;

/** Notes on the parts of a tree that would not be drawn as meant, which an agent cannot see for itself. */
export function adviceOn(tree: JsonObject): string[] {
  const notes = nodesOf(tree).flatMap((node) => {
    const type = textOf(node.type);
    if (!DRAWN_TYPES.includes(type)) return `There is no component ${quote(type)}.${suggest(type, DRAWN_TYPES)}`;
    const isBlank = SHOW_A_VALUE.includes(type) && node.value === undefined && node.children === undefined;
    return isBlank ? `With made-up props, a ${type} has no "value", and shows nothing.` : [];
  });
  return [...new Set(notes)].slice(0, MAX_NOTES);
}
