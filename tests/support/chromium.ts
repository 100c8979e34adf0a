import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { type Browser, chromium } from "playwright-core";

export const executablePath = process.env.CHROMIUM ??
  process.env.PATH!.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name))
  ).find(existsSync);

export function startChromium(...flags: string[]): Promise<Browser> {
  return chromium.launch({
    executablePath,
    args: [
      ...flags,
      ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
      // Samples name real sites. No test may reach them.
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}
