import { type Json, type JsonObject, setOwn } from "../json.ts";
import { requiredBranches } from "./explain.ts";
import type { Matcher } from "./matcher.ts";
import { listAt, mapAt, reach, referenceOf, schemasFor } from "./subschemas.ts";
import type { JsonSchema, Subschema } from "./types.ts";

/** Is told of each object in the copy that lacks fields which its schemas declare. */
export type OnAbsent = (object: JsonObject, names: Set<string>) => void;

/** A copy of a valid value, with the defaults of the fields that it leaves out. */
export function withDefaults(matcher: Matcher, instance: Json, onAbsent?: OnAbsent): Json {
  /** `expanding` holds the defaults that we are inside of, since one may imply itself again. */
  function fill(schemas: Subschema[], value: Json, expanding: readonly JsonSchema[]): Json {
    if (typeof value !== "object" || value === null) return value;
    const applying = reach(schemas, (schema) => [
      ...requiredBranches(matcher, schema, value),
      ...[...listAt(schema, "anyOf"), ...listAt(schema, "oneOf")].filter((branch) => matcher.matches(branch, value)),
    ]);
    const fillChild = (key: string | number, item: Json, inside = expanding): Json =>
      typeof item === "object"
        ? fill(applying.flatMap((schema) => schemasFor(schema, key, matcher.matchesPattern)), item, inside)
        : item;
    if (Array.isArray(value)) return value.map((item, index) => fillChild(index, item));

    const copy: JsonObject = {};
    const absent = new Set<string>();
    for (const [key, item] of Object.entries(value)) setOwn(copy, key, fillChild(key, item));
    for (const [key, field] of applying.flatMap((schema) => Object.entries(mapAt(schema, "properties")))) {
      if (Object.hasOwn(copy, key)) continue;
      const holder = reach([field], (schema) => [...referenceOf(schema, matcher.root), ...listAt(schema, "allOf")])
        .find((schema) => "default" in schema);
      if (holder && !expanding.includes(holder)) {
        setOwn(copy, key, fillChild(key, holder.default as Json, [...expanding, holder]));
      } else absent.add(key);
    }
    if (absent.size) onAbsent?.(copy, absent);
    return copy;
  }
  return fill([matcher.root], instance, []);
}
