/** The time from saving a file to seeing the change in the playground. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { startChromium } from "../tests/support/chromium.ts";
import { median, printTable } from "./measure.ts";

const REPOSITORY = fileURLToPath(new URL("..", import.meta.url));
const SAVES = 15;
const EDITS = [
  { label: "A page", tool: "greet", file: "views/apps/hello/page.tsx", text: "A Preact page" },
  { label: "A page with SSR", tool: "show_board", file: "views/apps/board/page.tsx", text: "To do" },
  { label: "A widget", tool: "order_status", file: "widgets/order_status.widget", text: "Track" },
  { label: "A tool's code", tool: "greet", file: "tools/greet.ts", text: "Hello" },
];

/** Resolves to the time at which the playground next shows a new frame. */
function nextFrame(page: Page): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    new MutationObserver(([{ target }]) => target.inert || resolve(Date.now()))
      .observe(document.querySelector(".frames"), { subtree: true, attributeFilter: ["inert"] });
  })`);
}

export async function benchReload(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "toolface-"));
  for (const name of ["app.ts", "tools", "views", "widgets"]) {
    cpSync(join(REPOSITORY, name), join(folder, name), { recursive: true });
  }
  writeFileSync(join(folder, "deno.json"), JSON.stringify({ links: [REPOSITORY], lock: false }));
  const args = ["run", "-A", "jsr:@toolface/core/cli", "dev", "--port", "0"];
  const server = spawn(process.execPath, args, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
  const url = await new Promise<string>((resolve) =>
    createInterface(server.stderr).on("line", (line) => line.includes("playground") && resolve(line.split(" ").at(-1)!))
  );
  const browser = await startChromium();
  const page = await browser.newPage();
  const view = page.frameLocator("iframe:not([inert], [hidden])");
  const rows: string[][] = [];
  try {
    for (const { label, tool, file, text } of EDITS) {
      await page.goto(`${url}#tools/${tool}`);
      await view.getByText(text).first().waitFor();
      const source = readFileSync(join(folder, file), "utf8");
      const times: number[] = [];
      for (let save = 0; save < SAVES; save++) {
        const shown = nextFrame(page);
        await page.waitForTimeout(500);
        const saved = Date.now();
        writeFileSync(join(folder, file), source.replace(text, `${text} #${save}`));
        times.push(await shown - saved);
        await view.getByText(`${text} #${save}`).first().waitFor();
      }
      rows.push([label, ...[median(times), Math.max(...times)].map(String)]);
    }
  } finally {
    await browser.close();
    server.kill();
    await once(server, "exit");
    rmSync(folder, { recursive: true });
  }
  console.log(`\nMilliseconds from a save to the playground's new view, over ${SAVES} saves\n`);
  printTable(["Saved", "median", "slowest"], rows);
}
