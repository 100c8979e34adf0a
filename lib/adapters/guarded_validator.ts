/** The validator for agents' schemas. Patterns run on RE2, in linear time, and all other work is counted and capped. */
import { RE2JS } from "re2js";
import { messageOf } from "../core/errors.ts";
import { quote } from "../core/json.ts";
import { type Limits, overLimit } from "../core/limits.ts";
import { ToolError } from "../core/results/result.ts";
import { branchesOf, mapAt, mapSubschemas } from "../core/schema/subschemas.ts";
import type { JsonSchema, Subschema, Validator } from "../core/schema/types.ts";
import { createAjv } from "./ajv.ts";

const METER = "$toolfaceMeter";
/** A step of validation is far cheaper than one of a render. */
const STEPS_PER_RENDER_STEP = 5;
const STEPS_PER_COMPILED_CHAR = 10;
/** For `\p{…}`, or a range that ignores case: RE2 walks Unicode's tables for each. */
const STEPS_PER_UNICODE_SET = 20_000;

export function guardedValidator(limits: Limits): Validator {
  let spent = 0;
  function spend(steps: number): void {
    // The budget is for one unbroken run of work, however many tests that takes.
    if (spent === 0) queueMicrotask(() => (spent = 0));
    if ((spent += steps) <= limits.renderSteps * STEPS_PER_RENDER_STEP) return;
    throw new ToolError(
      `${
        overLimit("Checking the props against the component's schema", "renderSteps", limits)
      }. Simplify the schema, or send less.`,
    );
  }

  function regExp(pattern: string): { test(text: string): boolean } {
    spend(pattern.split(/\(\?\w*i/.test(pattern) ? /\\p|-/i : /\\p/i).slice(1).length * STEPS_PER_UNICODE_SET);
    let compiled: RE2JS;
    try {
      compiled = RE2JS.compile(RE2JS.translateRegExp(pattern));
    } catch (error) {
      throw new ToolError(
        `The pattern ${quote(pattern)} is not supported (${
          messageOf(error)
        }). Patterns run on RE2, which has no lookaround, backreferences, counts over 1,000 or long \\p names.`,
      );
    }
    spend(compiled.programSize() * STEPS_PER_COMPILED_CHAR);
    // Ajv tells patterns apart by their text.
    const engine = { toString: () => pattern };
    return { ...engine, test: (text) => (spend(1 + (text.length * compiled.programSize()) / 8), compiled.test(text)) };
  }

  return (schema) => {
    spend(1 + JSON.stringify(schema).length * STEPS_PER_COMPILED_CHAR + costOfTrackingFields(schema));
    // An instance of its own, since Ajv keeps every pattern that it has compiled.
    const ajv = createAjv({
      inlineRefs: false,
      code: { optimize: false, regExp: Object.assign(regExp, { code: "re2" }) },
    });
    // It runs first in each part of the schema, so that a part which fails is counted too.
    ajv.addKeyword({
      keyword: METER,
      before: "$comment",
      errors: false,
      validate: (weight: Weight, value: unknown) => (spend(costOf(weight, value)), true),
    });
    const test = ajv.compile(metered(schema) as JsonSchema);
    return (value) => test(value);
  };
}

/** Ajv copies the names of known fields at each branch, and compiles `unevaluatedProperties` in quadratic time. */
function costOfTrackingFields(root: JsonSchema): number {
  let [fields, branches, unevaluated] = [0, 0, 0];
  const count = (schema: Subschema): Subschema => {
    if (typeof schema === "boolean") return schema;
    fields += Object.keys(mapAt(schema, "properties")).length;
    branches += branchesOf(schema, root).length;
    unevaluated += Number("unevaluatedProperties" in schema);
    return mapSubschemas(schema, count);
  };
  count(root);
  return fields * (4 * branches + unevaluated * fields);
}

/** What one part of a schema costs by itself, and whether it compares items in pairs. */
type Weight = [steps: number, comparesPairs: boolean];

function metered(schema: Subschema): Subschema {
  if (typeof schema === "boolean") return schema;
  const ownSize = JSON.stringify(mapSubschemas({ ...schema, $defs: {} }, () => true)).length;
  // Ajv hashes items that are declared to be scalars.
  const itemTypes = [mapAt<unknown>(schema, "items").type ?? "object"].flat();
  const comparesPairs = schema.uniqueItems === true && itemTypes.some((type) => type === "object" || type === "array");
  return {
    ...mapSubschemas(schema, metered),
    [METER]: [1 + ownSize / 16, comparesPairs] satisfies Weight,
  };
}

function costOf([steps, comparesPairs]: Weight, value: unknown): number {
  if (typeof value === "string") return steps + value.length / 64;
  if (typeof value !== "object" || value === null) return steps;
  const size = Array.isArray(value) ? value.length : Object.keys(value).length;
  return steps + size + (comparesPairs && size > 1 ? (size * JSON.stringify(value).length) / 16 : 0);
}
