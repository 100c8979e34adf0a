import { byteLength, countCharacters, fitsIn } from "../text.ts";

/** Cuts plain text to `maxBytes` of UTF-8, between characters, and says so. */
export function boundText(text: string, maxBytes: number): string {
  if (fitsIn(text, maxBytes)) return text;
  const note = (left: number): string => `\n… (cut: ${left} more characters)`;
  const room = maxBytes - byteLength(note(text.length));
  if (room < 0) return maxBytes >= 3 ? "…" : "";
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(room));
  return text.slice(0, read) + note(countCharacters(text.slice(read)));
}
