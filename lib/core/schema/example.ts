import type { Json } from "../json.ts";
import { listAt, mapAt, mapValues, reach, referenceOf, schemaAt } from "./subschemas.ts";
import type { JsonSchema, Subschema } from "./types.ts";

const MAX_VALUES = 2000;
const MAX_DEPTH = 8;

/** Made-up data with every field of a normalized schema, and two items in each list. It may not be valid. */
export function exampleOf(root: JsonSchema): Json {
  let room = MAX_VALUES;
  function example(schemas: Subschema[], depth: number): Json {
    if (room-- < 0) return null;
    const forms = reach(
      schemas,
      (
        form,
      ) => [
        ...referenceOf(form, root),
        ...listAt(form, "allOf"),
        ...listAt(form, "anyOf").slice(0, 1),
        ...listAt(form, "oneOf").slice(0, 1),
      ],
    );
    const first = (keyword: string): unknown => forms.find((form) => keyword in form)?.[keyword];
    const given = first("const") ?? (first("enum") as Json[] | undefined)?.[0] ?? first("default");
    if (given !== undefined) return given as Json;
    const [type] = [first("type") ?? (first("properties") ? "object" : first("items") ? "array" : "string")].flat();
    if (type === "number" || type === "integer") return (first("minimum") ?? 1) as number;
    if (type === "array") {
      return depth > MAX_DEPTH
        ? []
        : [0, 1].map(() => example(forms.flatMap((form) => schemaAt(form, "items")), depth + 1));
    }
    if (type !== "object") return type === "boolean" ? true : type === "null" ? null : "text";
    const fields: Record<string, Subschema> = depth > MAX_DEPTH
      ? {}
      : Object.fromEntries(forms.flatMap((form) => Object.entries(mapAt(form, "properties"))));
    return mapValues(fields, (field) => example([field], depth + 1));
  }
  return example([{ type: "object" }, root], 0);
}
