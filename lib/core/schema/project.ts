import { describeType, isObject } from "../json.ts";
import { toJson } from "../to_json.ts";
import { gatherRefs, invalidSchema } from "./refs.ts";
import { branchesOf, isSubschema, listAt, mapAt, mapValues, reach, referenceOf, schemaAt } from "./subschemas.ts";
import type { JsonSchema, Subschema } from "./types.ts";

/** Keywords that can refuse an object for having a field, without naming it. */
const COUNTS_ANY_FIELD = [
  "additionalProperties",
  "unevaluatedProperties",
  "patternProperties",
  "propertyNames",
  "minProperties",
  "maxProperties",
  "const",
  "enum",
];
const DEPENDENCIES = ["dependentRequired", "dependentSchemas", "dependencies"];

/**
 * The schema that a model sees when the host supplies the `bound` arguments. It accepts whatever `schema`
 * accepts, less those arguments. Nested fields of the same names stay.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { projectSchema } from "@toolface/core";
 *
 * const schema = { type: "object", properties: { team: {}, query: {} }, required: ["team", "query"] };
 * assert.deepEqual(projectSchema(schema, ["team"]), { type: "object", properties: { query: {} }, required: ["query"] });
 * ```
 */
export function projectSchema(schema: JsonSchema, bound: readonly string[]): JsonSchema {
  if (!isObject(schema)) throw invalidSchema(`A schema must be an object, not ${describeType(schema)}.`);
  const copy = toJson(schema, "The schema") as JsonSchema;
  if (bound.length === 0) return copy;
  const root = gatherRefs(copy);
  const projection = new Projection(root, bound);
  const projected = projection.of(root) as JsonSchema;
  if (projected === root) return copy;
  const $defs = { ...mapAt(root, "$defs"), ...projection.definitions };
  return { ...(copy.$id !== undefined && { $id: copy.$id }), ...gatherRefs({ ...projected, $defs }) };
}

/** Whether the root of `schema` names the field, in any of its branches. */
export function declaresField(schema: JsonSchema, name: string): boolean {
  const root = gatherRefs(schema);
  return formsOf(root, root).some((form) => namesIn(form).includes(name));
}

function formsOf(schema: Subschema, root: JsonSchema): JsonSchema[] {
  return reach([schema], (form) => [...branchesOf(form, root), ...schemaAt(form, "not")]);
}

function namesIn(form: JsonSchema): unknown[] {
  const dependencies = DEPENDENCIES.flatMap((keyword) => Object.entries(mapAt(form, keyword)).flat(2));
  return [...Object.keys(mapAt(form, "properties")), ...listAt(form, "required"), ...dependencies];
}

class Projection {
  /** Projected copies of definitions. The originals stay for the nested fields that use them. */
  readonly definitions: Record<string, Subschema> = {};
  readonly #root: JsonSchema;
  readonly #bound: ReadonlySet<unknown>;
  /** Whether a schema is dropped that may be what lets a field past `unevaluatedProperties`. */
  readonly #dropsSchemas: boolean;

  constructor(root: JsonSchema, bound: readonly string[]) {
    this.#root = root;
    this.#bound = new Set(bound);
    this.#dropsSchemas = formsOf(root, root).some((form) =>
      ["dependentSchemas", "dependencies"].some((keyword) =>
        bound.some((name) => Object.hasOwn(mapAt(form, keyword), name))
      )
    );
  }

  /** Returns `schema` itself when the bound fields make no difference to it. */
  of(schema: Subschema): Subschema {
    if (typeof schema === "boolean" || !(this.#dependsOnBound(schema) || "examples" in schema || "default" in schema)) {
      return schema;
    }
    const result: Record<string, unknown> = { ...schema };
    this.#removeFields(result);
    this.#projectBranches(result);
    return JSON.stringify(result) === JSON.stringify(schema) ? schema : result;
  }

  #dependsOnBound(schema: Subschema): boolean {
    return formsOf(schema, this.#root).some((form) =>
      COUNTS_ANY_FIELD.some((keyword) => keyword in form) || namesIn(form).some((name) => this.#bound.has(name))
    );
  }

  #removeFields(schema: Record<string, unknown>): void {
    const isFree = (name: unknown): boolean => !this.#bound.has(name);
    const without = <T>(value: T): T =>
      isObject(value) ? Object.fromEntries(Object.entries(value).filter(([name]) => isFree(name))) as T : value;
    for (const keyword of ["properties", "const", "default"]) {
      if (keyword in schema) schema[keyword] = without(schema[keyword]);
    }
    for (const keyword of ["enum", "examples"]) {
      if (Array.isArray(schema[keyword])) schema[keyword] = schema[keyword].map(without);
    }
    if (Array.isArray(schema.required)) schema.required = schema.required.filter(isFree);
    if (typeof schema.minProperties === "number") {
      schema.minProperties = Math.max(0, schema.minProperties - this.#bound.size);
    }
    if (this.#dropsSchemas) delete schema.unevaluatedProperties;
    for (const keyword of DEPENDENCIES) {
      if (!(keyword in schema)) continue;
      schema[keyword] = mapValues(
        without(mapAt<unknown>(schema, keyword)),
        (value) => Array.isArray(value) ? value.filter(isFree) : isSubschema(value) ? this.of(value) : value,
      );
    }
  }

  #projectBranches(schema: Record<string, unknown>): void {
    const project = (branch: Subschema): Subschema => this.of(branch);
    const dependsOnBound = (branch: Subschema): boolean => this.#dependsOnBound(branch);
    const addAnyOf = (anyOf: Subschema[]): void => {
      if (schema.anyOf) schema.allOf = [...listAt(schema, "allOf"), { anyOf }];
      else schema.anyOf = anyOf;
    };

    for (const target of referenceOf(schema, this.#root)) {
      const name = `projected:${(schema.$ref as string).split("/").at(-1)}`;
      if (!(name in this.definitions)) {
        // Set first, so that a definition that refers to itself ends.
        this.definitions[name] = true;
        this.definitions[name] = project(target);
      }
      if (this.definitions[name] !== target) schema.$ref = `#/$defs/${name}`;
    }
    for (const keyword of ["allOf", "anyOf"]) {
      if (keyword in schema) schema[keyword] = listAt(schema, keyword).map(project);
    }
    for (const keyword of ["then", "else"]) {
      if (isSubschema(schema[keyword])) schema[keyword] = project(schema[keyword]);
    }

    // Widening a branch of these three would narrow the whole.
    if (listAt(schema, "oneOf").some(dependsOnBound)) {
      addAnyOf(listAt(schema, "oneOf").map(project));
      delete schema.oneOf;
    }
    if (schemaAt(schema, "not").some(dependsOnBound)) delete schema.not;
    if (schemaAt(schema, "if").some(dependsOnBound)) {
      addAnyOf([
        { allOf: [...schemaAt(schema, "if").map(project), ...schemaAt(schema, "then")] },
        schemaAt(schema, "else")[0] ?? {},
      ]);
      for (const keyword of ["if", "then", "else"]) delete schema[keyword];
    }
  }
}
