import { isObject, type Json } from "../json.ts";
import { gatherRefs } from "./refs.ts";
import { branchesOf, mapValues, reach, schemaAt, schemasFor } from "./subschemas.ts";
import type { JsonSchema, Subschema } from "./types.ts";

export const HIDDEN = "[hidden]";

/** Makes what hides a value's `writeOnly` parts. The value may be invalid, so any branch that marks a part counts. */
export function redactorFor(schema: JsonSchema): (value: Json) => Json {
  if (!JSON.stringify(schema).includes('"writeOnly":true')) return (value) => value;
  const root = gatherRefs(schema);
  const redact = (schemas: Subschema[], value: Json): Json => {
    const forms = reach(schemas, (form) => branchesOf(form, root));
    if (forms.length === 0) return value;
    if (forms.some((form) => form.writeOnly === true)) return HIDDEN;
    const child = (item: Json, key: string | number): Json =>
      redact(
        forms.flatMap((form) => [
          ...schemasFor(form, key, () => true),
          ...schemasFor(form, key, () => false),
          ...schemaAt(form, typeof key === "number" ? "unevaluatedItems" : "unevaluatedProperties"),
        ]),
        item,
      );
    return Array.isArray(value) ? value.map(child) : isObject(value) ? mapValues(value, child) : value;
  };
  return (value) => redact([root], value);
}
