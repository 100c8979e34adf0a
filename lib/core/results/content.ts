import { ToolfaceError } from "../errors.ts";
import { getOwn, isObject, type Json, type JsonObject } from "../json.ts";
import type { Content } from "./result.ts";

const REQUIRED_TEXTS: Record<Content["type"], string[]> = {
  text: ["text"],
  image: ["data", "mimeType"],
  audio: ["data", "mimeType"],
  resource_link: ["uri", "name"],
  resource: [],
};

/** Refuses what a client would refuse, along with the rest of the result. */
export function checkContent(item: Json, subject: string): Content {
  const wanted = isObject(item) ? lackOf(item) : "to be an object";
  if (wanted) throw new ToolfaceError("invalid_output", `${subject} needs ${wanted}.`);
  return item as Content;
}

function lackOf(item: JsonObject): string | undefined {
  const own = getOwn<string[]>(REQUIRED_TEXTS, String(item.type));
  if (!own) return `a "type" of ${Object.keys(REQUIRED_TEXTS).join(", ")}`;
  const holder: JsonObject = item.type === "resource" ? Object(item.resource) : item;
  const [names, place] = holder === item ? [own, ""] : [["uri", "blob" in holder ? "blob" : "text"], "resource."];
  for (const name of names) {
    const text = holder[name];
    if (typeof text !== "string") return `a string as "${place}${name}"`;
    if ((name === "data" || name === "blob") && !isBase64(text)) return `plain base64 as "${place}${name}"`;
  }
}

function isBase64(text: string): boolean {
  try {
    atob(text);
    return true;
  } catch {
    return false;
  }
}
