import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import process from "node:process";
import { fileURLToPath } from "node:url";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const DENO_RUN = ["run", "-A", "--quiet", "--unstable-no-legacy-abort", "--config", here("../deno.json")];

export const CLI: string[] = [...DENO_RUN, here("../../lib/cli/mod.ts")];

export interface Server extends AsyncDisposable {
  url: URL;
  /** The resident set, in MB. */
  memory(): number;
}

async function start(args: string[], tools: number): Promise<Server> {
  // A shell's pipe has `grep` drop the log, so that reading it takes nothing from the process that makes the load.
  const script = '{ "$0" "$@" 2>&1 & echo "Process $!"; } | grep --line-buffered -E "^(Process|Serving|error)"';
  const child = spawn("sh", ["-c", script, process.execPath, ...args], {
    env: { ...process.env, TOOLS: String(tools) },
  });
  let printed = "";
  for await (const chunk of child.stdout) if (/Serving.*\n/.test(printed += chunk)) break;
  const [pid, url] = [/Process (\d+)/, /http\S+/].map((pattern) => pattern.exec(printed)?.at(-1));
  if (!pid || !url) throw new Error(`The server did not start:\n${printed}`);
  return {
    url: new URL(url),
    memory: () => Number(execFileSync("ps", ["-o", "rss=", "-p", pid], { encoding: "utf8" })) / 1024,
    async [Symbol.asyncDispose]() {
      process.kill(Number(pid), "SIGKILL");
      await once(child, "exit");
    },
  };
}

export function startBaseline(tools: number): Promise<Server> {
  return start([...DENO_RUN, here("baseline.ts")], tools);
}

export function startToolface(tools: number, app: string = here("app.ts")): Promise<Server> {
  return start([...CLI, "serve", app, "--port", "0"], tools);
}
