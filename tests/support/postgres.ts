import { execFileSync } from "node:child_process";
import { existsSync, globSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { folderWith } from "./files.ts";
import { needs } from "./needs.ts";

const binaries = [...process.env.PATH!.split(delimiter), ...globSync("/usr/lib/postgresql/*/bin")].find((folder) =>
  existsSync(join(folder, "initdb"))
);

export const withPostgres = needs(
  binaries !== undefined,
  "install PostgreSQL (Debian: postgresql), with initdb on PATH.",
);

/** A new database server on loopback. Declare it with `using`. */
export function startPostgres() {
  const folder = folderWith();
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = probe.addr;
  probe.close();
  // PostgreSQL refuses to run as root.
  const asOwner = process.getuid?.() === 0 ? ["runuser", "-u", "postgres", "--"] : [];
  if (asOwner.length) execFileSync("chown", ["postgres", folder.path]);
  const run = (name: string, ...args: string[]) => {
    const [command, ...rest] = [...asOwner, join(binaries!, name), "-D", "data", ...args];
    execFileSync(command, rest, { cwd: folder.path, stdio: "ignore" });
  };
  let isUp = false;
  const start =
    () => (run("pg_ctl", "-l", "log", "-w", "-o", `-p ${port} -h 127.0.0.1 -k ${folder.path}`, "start"), isUp = true);
  const stop = () => (run("pg_ctl", "-m", "immediate", "-w", "stop"), isUp = false);
  run("initdb", "-A", "trust", "-U", "postgres", "--no-sync", "-E", "UTF8");
  start();
  return {
    url: `postgres://postgres:hunter2@127.0.0.1:${port}/postgres`,
    start,
    stop,
    [Symbol.dispose]() {
      if (isUp) stop();
      folder[Symbol.dispose]();
    },
  };
}
