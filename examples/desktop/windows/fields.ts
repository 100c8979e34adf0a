/** Reads a request's body. A field that is null counts as left out. */
import { type Rect, Refusal } from "./model.ts";

export type Fields = Record<string, unknown>;

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function invalid(name: string, expected: string): never {
  throw new Refusal(422, `"${name}" must be ${expected}.`);
}

export async function fieldsOf(request: Request): Promise<Fields> {
  const body: unknown = await request.text().then((text) => JSON.parse(text || "{}")).catch(() => undefined);
  return isObject(body) ? body : invalid("body", "a JSON object");
}

export function text(fields: Fields, name: string): string | undefined {
  const value = fields[name] ?? undefined;
  return value === undefined || typeof value === "string" ? value : invalid(name, "a string");
}

export function integer(fields: Fields, name: string): number | undefined {
  const value = fields[name] ?? undefined;
  return value === undefined || Number.isInteger(value) ? value as number | undefined : invalid(name, "an integer");
}

export function object(fields: Fields, name: string): Fields {
  const value = fields[name] ?? {};
  return isObject(value) ? value : invalid(name, "an object");
}

export function choice<T extends string>(fields: Fields, name: string, choices: readonly T[], fallback?: T): T {
  return choices.find((one) => one === (fields[name] ?? fallback)) ?? invalid(name, `one of ${choices.join(", ")}`);
}

export function rect(fields: Fields): Partial<Rect> {
  return { x: integer(fields, "x"), y: integer(fields, "y"), w: integer(fields, "w"), h: integer(fields, "h") };
}
