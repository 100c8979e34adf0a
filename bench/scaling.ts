/** What ten times the input costs. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { boundResult, type JsonObject, parseWidget, projectSchema, renderWidget } from "@toolface/core";
import { loadApp, renderWidgetHtml } from "@toolface/core/deno";
import { compareAsync, printTable, ratio } from "./measure.ts";

const FILE = readFileSync(new URL("../widgets/deploy_list.widget", import.meta.url), "utf8");
const widget = parseWidget(FILE);
const folders: string[] = [];

const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));
const deploys = (size: number): JsonObject => ({
  deploys: times(size, (index) => ({ ...(widget.sample!.deploys as JsonObject[])[0], id: `d-${index}` })),
});

/** Each has its usual size, and makes the work for a size. */
const JOBS: [label: string, size: number, prepare: (size: number) => () => unknown][] = [
  ["Loading an app of widgets", 12, (size) => {
    const folder = folders[folders.push(mkdtempSync(join(tmpdir(), "toolface-"))) - 1];
    times(size, (index) => writeFileSync(join(folder, `${index}.widget`), FILE.replace(widget.name, `List ${index}`)));
    return () => loadApp({ name: "bench", widgetsDir: folder, log: false });
  }],
  ["Loading a widget of components", 50, (size) => {
    const texts = times(size, (index) => `{"type": "Text", "value": {{ (title ~ ${index}) | tojson }}}`);
    const text = JSON.stringify({ version: "1.0", name: "Long", template: `{"type": "Card", "children": [${texts}]}` });
    return () => parseWidget(text);
  }],
  ["Rendering a list of rows", 20, (size) => {
    const data = deploys(size);
    return () => renderWidget(widget, data);
  }],
  ["Projecting a schema of fields", 20, (size) => {
    const properties = Object.fromEntries(times(size, (index) => [`field${index}`, { type: "string", minLength: 1 }]));
    const schema = { type: "object", properties, required: Object.keys(properties) };
    return () => projectSchema(schema, ["field1", "field2"]);
  }],
  ["Bounding a result of rows", 1000, (size) => {
    const data = deploys(size);
    return () => boundResult(data, { maxBytes: 48_000 });
  }],
  ["Drawing a list of rows", 20, (size) => {
    const tree = renderWidget(widget, deploys(size));
    return () => renderWidgetHtml(tree);
  }],
];

export async function benchScaling(): Promise<void> {
  const rows: string[][] = [];
  for (const [label, size, prepare] of JOBS) {
    const [usual, tenfold] = await compareAsync([prepare(size), prepare(size * 10)]);
    rows.push([label, String(size), usual.toFixed(0), tenfold.toFixed(0), ratio(tenfold, usual)]);
  }
  for (const folder of folders) rmSync(folder, { recursive: true });
  console.log("\nMicroseconds at the usual size, and at ten times that\n");
  printTable(["Job", "usual size", "usual", "tenfold", "ratio"], rows);
}
