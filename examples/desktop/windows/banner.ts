/** Large letters made of small ones. */
import figlet from "figlet";
import { Refusal } from "./model.ts";

/** Only listed fonts are loaded, since figlet makes a file's path from the name. */
export function banner(text: string, fontName: string): string {
  const font = figlet.fontsSync().find((name) => name.toLowerCase() === fontName.toLowerCase());
  if (!font) throw new Refusal(400, `There is no font "${fontName}". Try standard, slant, small, big or banner.`);
  return `${figlet.textSync(text, { font })}\n`;
}
