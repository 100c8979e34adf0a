import { Validator as Interpreter } from "@cfworker/json-schema";
import type { Validator } from "./types.ts";

/** The validator that needs no `eval`. It writes into its schema, so it gets a copy. */
export const cfworkerValidator: Validator = (schema) => {
  const interpreter = new Interpreter(structuredClone(schema), "2020-12");
  return (value) => interpreter.validate(value).valid;
};
