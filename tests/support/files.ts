import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

export type Files = Record<string, string | Uint8Array>;

/** A temporary folder with `files` in it. Declare it with `using`. */
export function folderWith(files: Files = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "toolface-")));
  const write = (more: Files) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), content);
    }
  };
  write(files);
  return { path, write, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }) };
}

export const TITLE_CARD = '{"type": "Card", "children": [{"type": "Title", "value": {{ title | tojson }}}]}';

/** The text of a `.widget` file. */
export function widgetFile({ sample, ...fields }: Record<string, unknown> = {}): string {
  const encodedWidget = sample &&
    new TextEncoder().encode(JSON.stringify({ defaultState: sample })).toBase64({
      alphabet: "base64url",
      omitPadding: true,
    });
  return JSON.stringify({ version: "1.0", name: "Note", template: TITLE_CARD, encodedWidget, ...fields }, null, 2);
}
