/** Toolface beside the SDK's own server, each in a process of its own. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { median, printTable, ratio } from "../measure.ts";
import { callsPerSecond, requestFor } from "./load.ts";
import { CLI, type Server, startBaseline, startToolface } from "./servers.ts";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

/** The median of each of `works`, over rounds in which they take turns. The first two only warm them up. */
async function inTurns(rounds: number, works: (() => Promise<number>)[]): Promise<number[]> {
  const results: number[][] = works.map(() => []);
  for (let round = 0; round < rounds + 2; round++) {
    for (const [index, work] of works.entries()) results[index].push(await work());
  }
  return results.map((all) => median(all.slice(2)));
}

export async function benchCalls(): Promise<void> {
  await using baseline = await startBaseline(10);
  await using few = await startToolface(10);
  await using many = await startToolface(2000);
  const rows: string[][] = [];
  for (const revision of ["2026-07-28", "2025-11-25"] as const) {
    const rates = await inTurns(7, [baseline, few, many].map(({ url }) => () => callsPerSecond(url, revision, 5000)));
    rows.push([
      revision,
      ...rates.map((rate) => rate.toFixed(0)),
      ratio(rates[1], rates[0]),
      ratio(rates[2], rates[1]),
    ]);
  }
  console.log("\nCalls a second over HTTP\n");
  printTable(["Client", "baseline", "Toolface", "2,000 tools", "over the baseline", "2,000 over ten"], rows);
}

export async function benchMemory(): Promise<void> {
  const rows: number[][] = [];
  for (const start of [startBaseline, startToolface]) {
    await using server = await start(10);
    const peaks: number[] = [];
    for (let quarter = 0; quarter < 4; quarter++) {
      const samples: number[] = [];
      for (let batch = 0; batch < 10; batch++) {
        await callsPerSecond(server.url, "2026-07-28", 5000);
        samples.push(server.memory());
      }
      peaks.push(Math.max(...samples));
    }
    rows.push(peaks);
  }
  console.log("\nThe largest resident set in each quarter of 200,000 calls, in MB\n");
  printTable(["Server", "first", "second", "third", "last"], [
    ...rows.map((peaks, index) => [index ? "Toolface" : "Baseline", ...peaks.map((peak) => peak.toFixed(0))]),
    ["Ratio", ...rows[1].map((peak, quarter) => ratio(peak, rows[0][quarter]))],
  ]);
}

/** An app with the showcase's widgets twice over, and its hello page, built. */
function writeApp(folder: string): string {
  for (const name of ["tools/greet.ts", "views/apps/hello", "widgets"]) {
    cpSync(join(REPOSITORY, name), join(folder, name), { recursive: true });
  }
  for (const name of readdirSync(join(folder, "widgets"))) {
    const widget = JSON.parse(readFileSync(join(folder, "widgets", name), "utf8"));
    writeFileSync(join(folder, "widgets", `more_${name}`), JSON.stringify({ ...widget, name: `More ${widget.name}` }));
  }
  const app = join(folder, "app.ts");
  writeFileSync(
    app,
    'import { greet } from "./tools/greet.ts";\nexport default { name: "bench", tools: [greet], widgetsDir: "widgets" };',
  );
  execFileSync(process.execPath, [...CLI, "build", app]);
  return app;
}

export async function benchStart(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "toolface-"));
  const app = writeApp(folder);
  const { headers, body } = requestFor("2026-07-28", "tools/list");
  const timed = (start: () => Promise<Server>, tools: number) => async (): Promise<number> => {
    const started = performance.now();
    await using server = await start();
    const { result } = await (await fetch(server.url, { method: "POST", headers, body: body(1) })).json();
    if (result.tools.length !== tools) throw new Error(`Expected ${tools} tools, and got ${result.tools.length}.`);
    return performance.now() - started;
  };
  const times = await inTurns(15, [timed(() => startBaseline(1), 1), timed(() => startToolface(0, app), 13)]);
  rmSync(folder, { recursive: true });
  console.log("\nMilliseconds from the start to the first tools/list\n");
  printTable(["Baseline, one tool", "12 widgets and a page", "ratio"], [
    [...times.map((time) => time.toFixed(0)), ratio(times[1], times[0])],
  ]);
}
