/** Toolface beside the SDK's own server, each in a process of its own. */
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../../tests/support/files.ts";
import { requestFor } from "../../tests/support/wire.ts";
import { median, printTable, ratio } from "../measure.ts";
import { callsPerSecond } from "./load.ts";
import { type Project, projectOn, type Server } from "./servers.ts";

const WARM_UPS = 4;

async function onEachRuntime(
  title: string,
  header: string[],
  measure: (project: Project) => Promise<string[][]>,
): Promise<void> {
  const rows: string[][] = [];
  for (const runtime of ["Deno", "Node"] as const) {
    using project = await projectOn(runtime);
    rows.push(...(await measure(project)).map((row) => [runtime, ...row]));
  }
  console.log(`\n${title}\n`);
  printTable(["Runtime", ...header], rows);
}

/** The median of each of `works`, over rounds in which they take turns. The first few only warm them up. */
async function inTurns(rounds: number, works: (() => Promise<number>)[]): Promise<number[]> {
  const results: number[][] = works.map(() => []);
  for (let round = 0; round < rounds + WARM_UPS; round++) {
    for (const [index, work] of works.entries()) results[index].push(await work());
  }
  return results.map((all) => median(all.slice(WARM_UPS)));
}

const whole = (values: number[]): string[] => values.map((value) => value.toFixed(0));

export function benchCalls(): Promise<void> {
  const header = ["client", "baseline", "Toolface", "2,000 tools", "over the baseline", "2,000 over ten"];
  return onEachRuntime("Calls a second over HTTP", header, async ({ startBaseline, startToolface }) => {
    const rows: string[][] = [];
    for (const [revision, ...flags] of [["2026-07-28"], ["2025-11-25"], ["2025-11-25", "--stateless"]] as const) {
      await using baseline = await startBaseline(10);
      await using few = await startToolface(10, "app.ts", ...flags);
      await using many = await startToolface(2000, "app.ts", ...flags);
      const rates = await inTurns(
        15,
        [baseline, few, many].map(({ url }) => () => callsPerSecond(url, revision, 2000)),
      );
      rows.push([
        [revision, ...flags].join(" "),
        ...whole(rates),
        ratio(rates[1], rates[0]),
        ratio(rates[2], rates[1]),
      ]);
    }
    return rows;
  });
}

async function peaksOf(server: Server): Promise<number[]> {
  await using _ = server;
  const peaks = [0, 0, 0, 0];
  for (let batch = 0; batch < 40; batch++) {
    await callsPerSecond(server.url, "2026-07-28", 5000);
    const quarter = Math.floor(batch / 10);
    peaks[quarter] = Math.max(peaks[quarter], server.memory());
  }
  return peaks;
}

export function benchMemory(): Promise<void> {
  const title = "The largest resident set in each quarter of 200,000 calls, in MB";
  return onEachRuntime(
    title,
    ["baseline", "Toolface", "ratio of the peaks"],
    async ({ startBaseline, startToolface }) => {
      const peaks = [await peaksOf(await startBaseline(10)), await peaksOf(await startToolface(10))];
      return [[...peaks.map((all) => whole(all).join(", ")), ratio(Math.max(...peaks[1]), Math.max(...peaks[0]))]];
    },
  );
}

/** Writes an app with the showcase's widgets twice over, and its hello page. */
function writeApp(folder: string, file: string): void {
  for (const name of ["tools/greet.ts", "views/apps/hello", "widgets"]) {
    cpSync(join(REPOSITORY, name), join(folder, name), { recursive: true });
  }
  for (const name of readdirSync(join(folder, "widgets"))) {
    const widget = JSON.parse(readFileSync(join(folder, "widgets", name), "utf8"));
    writeFileSync(join(folder, "widgets", `more_${name}`), JSON.stringify({ ...widget, name: `More ${widget.name}` }));
  }
  const app = 'export default { name: "bench", tools: [greet], widgetsDir: "widgets" };';
  writeFileSync(join(folder, file), `import { greet } from "./tools/greet.ts";\n${app}`);
}

async function timeToList(start: () => Promise<Server>, tools: number): Promise<number> {
  const { headers, body } = requestFor("2026-07-28", "tools/list");
  const started = performance.now();
  await using server = await start();
  const { result } = await (await fetch(server.url, { method: "POST", headers, body: body(1) })).json();
  if (result.tools.length !== tools) throw new Error(`Expected ${tools} tools, and got ${result.tools.length}.`);
  return performance.now() - started;
}

export function benchStart(): Promise<void> {
  const header = ["baseline, one tool", "12 widgets and a page", "ratio"];
  return onEachRuntime("Milliseconds from the start to the first tools/list", header, async (project) => {
    writeApp(project.path, "large.ts");
    project.toolface("build", "large.ts");
    const times = await inTurns(15, [
      () => timeToList(() => project.startBaseline(1), 1),
      () => timeToList(() => project.startToolface(0, "large.ts"), 13),
    ]);
    return [[...whole(times), ratio(times[1], times[0])]];
  });
}
