/**
 * Under 2026-07-28, a client copies each argument that has `x-mcp-header` into a header, which gateways trust. So the
 * server must refuse a call whose headers and body differ. The SDK does that only for its high-level server.
 */
import { getOwn, isObject, type Json } from "../../core/json.ts";
import { mapAt } from "../../core/schema/subschemas.ts";
import type { JsonSchema } from "../../core/schema/types.ts";

/** The first header that does not say what `value` does, if there is one. */
export function findMismatch(schema: JsonSchema, value: Json | undefined, headers: Headers): string | undefined {
  if (value === undefined || value === null) return;
  const name = schema["x-mcp-header"];
  if (typeof name === "string" && /^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
    return says(headers.get(`mcp-param-${name}`), value) ? undefined : `Mcp-Param-${name}`;
  }
  if (!isObject(value)) return;
  for (const [field, child] of Object.entries(mapAt(schema, "properties"))) {
    const mismatch = typeof child === "object" && findMismatch(child, getOwn(value, field), headers);
    if (mismatch) return mismatch;
  }
}

function says(header: string | null, value: Json): boolean {
  // Clients leave out a number that they cannot write exactly.
  if (header === null) return Number.isInteger(value) && !Number.isSafeInteger(value);
  const text = decoded(header);
  if (typeof value === "number" && /^-?\d+(?:\.\d+)?$/.test(text ?? "")) return Number(text) === value;
  return typeof value !== "object" && text === String(value);
}

function decoded(header: string): string | undefined {
  const base64 = /^=\?base64\?(.*)\?=$/.exec(header)?.[1];
  if (base64 === undefined) return header;
  try {
    const binary = atob(base64);
    if (base64.length % 4 !== 0 || /\s/.test(base64)) return;
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(binary, (char) => char.charCodeAt(0)));
  } catch {
    return undefined;
  }
}
