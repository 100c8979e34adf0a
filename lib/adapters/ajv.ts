import { Ajv2020 } from "ajv/dist/2020.js";
import type { Validator } from "../core/schema/types.ts";

let ajv: Ajv2020 | undefined;

/** The fast validator, for runtimes that allow `eval`. */
export const ajvValidator: Validator = (schema) => {
  ajv ??= new Ajv2020({
    // The core has checked the schema, and words the failures.
    meta: false,
    validateSchema: false,
    strict: false,
    messages: false,
    // Without these, an inherited "constructor" counts as a field, and 19.99 is no multiple of 0.01.
    ownProperties: true,
    multipleOfPrecision: 8,
  });
  const test = ajv.compile(schema);
  ajv.removeSchema(schema);
  return test;
};
