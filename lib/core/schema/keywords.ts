/** The keywords that test a value directly: what each must hold, and how its demand is put into words. */
import { isObject } from "../json.ts";
import { counted } from "../text.ts";

const TYPE_NAMES: Record<string, string> = {
  string: "a string",
  number: "a number",
  integer: "an integer",
  boolean: "a boolean",
  object: "an object",
  array: "an array",
  null: "null",
};
const MAX_CHOICES = 20;

export interface Keyword {
  /** What the keyword's value must be, in words, and the test for that. */
  holds: [description: string, test: (value: unknown) => boolean];
  /** Completes "must …". */
  demand?: (value: never) => string;
}

const isNames = (value: unknown): boolean => Array.isArray(value) && value.every((name) => typeof name === "string");
const show = (value: unknown): string => JSON.stringify(value).slice(0, 200);

const ANYTHING: Keyword["holds"] = ["any value", () => true];
const BOOLEAN: Keyword["holds"] = ["true or false", (value) => typeof value === "boolean"];
const NUMBER: Keyword["holds"] = ["a number", (value) => typeof value === "number"];
const COUNT: Keyword["holds"] = ["a whole number, 0 or more", (value) => Number.isInteger(value) && Number(value) >= 0];

export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map<string, Keyword>(Object.entries<Keyword>({
  type: {
    holds: [
      `one of ${Object.keys(TYPE_NAMES).map(show).join(", ")}, or a list of them`,
      (value) =>
        [value].flat().length > 0 &&
        [value].flat().every((name) => typeof name === "string" && Object.hasOwn(TYPE_NAMES, name)),
    ],
    demand: (types: string | string[]) => `be ${[types].flat().map((name) => TYPE_NAMES[name]).join(" or ")}`,
  },
  const: { holds: ANYTHING, demand: (value) => `be ${show(value)}` },
  enum: {
    holds: ["a list with at least one value", (value) => Array.isArray(value) && value.length > 0],
    demand: (values: unknown[]) =>
      `be one of ${values.slice(0, MAX_CHOICES).map(show).join(", ")}${values.length > MAX_CHOICES ? ", …" : ""}`,
  },
  minimum: { holds: NUMBER, demand: (limit) => `be at least ${limit}` },
  maximum: { holds: NUMBER, demand: (limit) => `be at most ${limit}` },
  exclusiveMinimum: { holds: NUMBER, demand: (limit) => `be more than ${limit}` },
  exclusiveMaximum: { holds: NUMBER, demand: (limit) => `be less than ${limit}` },
  multipleOf: {
    holds: ["a number above 0", (value) => typeof value === "number" && value > 0],
    demand: (unit) => `be a multiple of ${unit}`,
  },
  minLength: { holds: COUNT, demand: (count) => `have at least ${counted(count, "character")}` },
  maxLength: { holds: COUNT, demand: (count) => `have at most ${counted(count, "character")}` },
  pattern: { holds: ["a string", (value) => typeof value === "string"], demand: (pattern) => `match /${pattern}/` },
  minItems: { holds: COUNT, demand: (count) => `have at least ${counted(count, "item")}` },
  maxItems: { holds: COUNT, demand: (count) => `have at most ${counted(count, "item")}` },
  uniqueItems: { holds: BOOLEAN, demand: () => "have no item twice" },
  minProperties: { holds: COUNT, demand: (count) => `have at least ${counted(count, "field")}` },
  maxProperties: { holds: COUNT, demand: (count) => `have at most ${counted(count, "field")}` },
  minContains: { holds: COUNT },
  maxContains: { holds: COUNT },
  required: { holds: ["a list of field names, on the object that has the fields", isNames] },
  dependentRequired: {
    holds: [
      "an object whose values are lists of field names",
      (value) => isObject(value) && Object.values(value).every(isNames),
    ],
  },
  $ref: { holds: ["a string", (value) => typeof value === "string"] },
  default: { holds: ANYTHING },
}));
