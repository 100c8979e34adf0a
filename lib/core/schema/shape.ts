import { isObject } from "../json.ts";
import { listAt, mapAt, reach, referenceOf, schemaAt } from "./subschemas.ts";
import type { JsonSchema, Subschema } from "./types.ts";

/** One form that a value may have. Where a schema gives a choice, it is the first that is not null. */
export interface Shape {
  type: string;
  keyword(name: string): unknown;
  fields: Record<string, Subschema>;
  required: string[];
  items: Subschema[];
}

/** `root` must have been through `gatherRefs`. */
export function shapeOf(schemas: readonly Subschema[], root: JsonSchema): Shape {
  const firstChoice = (choices: Subschema[]): Subschema[] =>
    choices.filter((choice) => !isObject(choice) || choice.type !== "null").slice(0, 1);
  const forms = reach(schemas, (form) => [
    ...referenceOf(form, root),
    ...listAt(form, "allOf"),
    ...firstChoice(listAt(form, "anyOf")),
    ...firstChoice(listAt(form, "oneOf")),
  ]);
  const keyword = (name: string): unknown => forms.find((form) => name in form)?.[name];
  const types = [keyword("type") ?? (keyword("properties") ? "object" : keyword("items") ? "array" : "any")].flat();
  return {
    type: String(types.find((type) => type !== "null") ?? "null"),
    keyword,
    fields: Object.fromEntries(forms.flatMap((form) => Object.entries(mapAt(form, "properties")))),
    required: forms.flatMap(({ required }) => (Array.isArray(required) ? required : [])),
    items: forms.flatMap((form) => schemaAt(form, "items")),
  };
}
