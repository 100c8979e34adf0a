import { describeType, formatPath, isObject, type Path, quote } from "../json.ts";
import { limitError, type Limits } from "../limits.ts";
import { KEYWORDS } from "./keywords.ts";
import { gatherRefs, invalidSchema } from "./refs.ts";
import { branchesOf, holding, isSubschema, mapAt, mapSubschemas, schemaAt } from "./subschemas.ts";
import type { JsonSchema, Subschema } from "./types.ts";

const UNSUPPORTED = ["$dynamicRef", "$recursiveRef"];

/**
 * Checks a schema, and rewrites it to the one form that validators get: draft 2020-12, references gathered,
 * and no keyword that validators treat differently, such as `format`.
 */
export function normalizeSchema(schema: JsonSchema, limits: Limits): JsonSchema {
  // Checking first gives mistakes the paths that their author knows.
  checkKeywords(schema, [], 0, limits);
  const normal = simplify(gatherRefs(schema)) as JsonSchema;
  checkKeywords(normal, [], -1, limits);
  checkReferences(normal, limits);
  return normal;
}

function checkKeywords(schema: Subschema, path: Path, depth: number, limits: Limits): Subschema {
  if (typeof schema === "boolean") return schema;
  if (depth > limits.depth) throw limitError("The schema's nesting", "depth", limits);
  for (const [keyword, value] of Object.entries(schema)) {
    const place = formatPath([...path, keyword]);
    if (UNSUPPORTED.includes(keyword)) throw invalidSchema(`${place} is not supported. Use "$ref".`);
    const wanted = mistakeIn(keyword, value);
    const found = typeof value === "string" ? quote(value) : describeType(value);
    if (wanted) throw invalidSchema(`${place} must be ${wanted}; it is ${found}.`);
    const patterns = keyword === "pattern"
      ? [value as string]
      : keyword === "patternProperties"
      ? Object.keys(value!)
      : [];
    for (const pattern of patterns) {
      try {
        new RegExp(unicodePattern(pattern), "u");
      } catch (error) {
        throw invalidSchema(`${place}: ${(error as Error).message}.`);
      }
    }
  }
  return mapSubschemas(schema, (child, steps) => checkKeywords(child, [...path, ...steps], depth + 1, limits));
}

/** What `keyword` should have held, if `value` is not that. */
function mistakeIn(keyword: string, value: unknown): string | undefined {
  switch (holding(keyword, value)) {
    case "single":
      return isSubschema(value) ? undefined : "a schema";
    case "list":
      return Array.isArray(value) && value.length > 0 && value.every(isSubschema) ? undefined : "a list of schemas";
    case "map": {
      const isRight = (child: unknown): boolean =>
        isSubschema(child) || (keyword === "dependencies" && Array.isArray(child));
      return isObject(value) && Object.values(value).every(isRight)
        ? undefined
        : 'an object of schemas, such as { "name": { "type": "string" } }';
    }
  }
  const [description, test] = KEYWORDS.get(keyword)?.holds ?? [];
  return test?.(value) === false ? description : undefined;
}

/** Validators match in Unicode mode, which forbids needless escapes such as `\-`. Other languages allow them. */
function unicodePattern(pattern: string): string {
  return pattern.replace(
    /\\./gs,
    (escape) => /[-_ !"#%&',:;<=>@`~]/.test(escape[1]) ? `\\x${escape.charCodeAt(1).toString(16)}` : escape,
  );
}

function simplify(schema: Subschema): Subschema {
  if (typeof schema === "boolean") return schema;
  const { dependencies, additionalItems, ...rest } = mapSubschemas(schema, simplify);
  if (Array.isArray(rest.items)) Object.assign(rest, { prefixItems: rest.items, items: additionalItems ?? true });
  for (const [name, value] of Object.entries(dependencies ?? {})) {
    const keyword = Array.isArray(value) ? "dependentRequired" : "dependentSchemas";
    rest[keyword] = { ...mapAt(rest, keyword), [name]: value };
  }
  if (typeof rest.pattern === "string") rest.pattern = unicodePattern(rest.pattern);
  if (isObject(rest.patternProperties)) {
    rest.patternProperties = Object.fromEntries(
      Object.entries(rest.patternProperties).map(([pattern, child]) => [unicodePattern(pattern), child]),
    );
  }
  return Object.fromEntries(
    Object.entries(rest).filter(([keyword, value]) => KEYWORDS.has(keyword) || holding(keyword, value)),
  );
}

/** Refuses references that come back to the same value, on which a validator would never end. */
function checkReferences(root: JsonSchema, limits: Limits): void {
  const open = new Set<Subschema>();
  const heights = new Map<Subschema, number>();
  const heightOf = (schema: Subschema): number => {
    if (typeof schema === "boolean" || heights.has(schema)) return heights.get(schema) ?? 0;
    if (open.has(schema)) throw invalidSchema('A "$ref" leads back to itself without entering a field or an item.');
    if (open.size > limits.depth) return Infinity;
    open.add(schema);
    const inner = [...branchesOf(schema, root), ...schemaAt(schema, "not")];
    heights.set(schema, inner.reduce((height, other) => Math.max(height, 1 + heightOf(other)), 0));
    open.delete(schema);
    return heights.get(schema)!;
  };
  for (const definition of Object.values(mapAt(root, "$defs"))) {
    if (heightOf(definition) > limits.depth) throw limitError("The schema's chain of references", "depth", limits);
  }
}
