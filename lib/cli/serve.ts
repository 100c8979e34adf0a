import process from "node:process";
import { loadApp } from "../adapters/load_app.ts";
import { serve as serveHttp } from "../adapters/serve.ts";
import { serveStdio } from "../adapters/stdio.ts";
import { claimStdout } from "../adapters/stdout.ts";
import { ToolfaceError } from "../core/errors.ts";
import { quote } from "../core/json.ts";
import { runtimeOf } from "../core/tools/runtime.ts";
import { APP_FLAGS, appFrom } from "./app_flags.ts";
import { type Command, defineCommand, usageError } from "./command.ts";

const HTTP_FLAGS = {
  "port": { value: "N", help: "The port; 0 takes any free one (default: 8787)" },
  "host": { value: "ADDRESS", help: "The address to listen on (default: 127.0.0.1)" },
  "allow-host": { value: "NAME", multiple: true, help: "A host name by which the server is reached; repeatable" },
  "allow-origin": { value: "ORIGIN", multiple: true, help: "An origin whose pages may call the server; repeatable" },
  "stateless": { help: "Keep no sessions for clients of the 2025 revisions" },
} as const;

export const serve: Command = defineCommand({
  summary: "Serve an app, or a folder of .widget files, over MCP.",
  operands: ["[APP]"],
  flags: { ...APP_FLAGS, "stdio": { help: "Speak over stdin and stdout, in place of HTTP" }, ...HTTP_FLAGS },
  examples: ["toolface serve app.ts", "toolface serve --widgets-dir ./widgets --stdio"],

  async run([file], flags) {
    const httpFlag = Object.keys(HTTP_FLAGS).find((name) => name in flags);
    if (flags.stdio && httpFlag) throw usageError(`--${httpFlag} is for HTTP, and cannot go with --stdio.`);
    if (!/^\d+$/.test(flags.port ?? "0")) {
      throw usageError(`Invalid port: ${quote(flags.port!)}. Give a number from 0 to 65535.`);
    }
    // Before the app is imported, as it may print.
    if (flags.stdio) claimStdout();

    const app = runtimeOf(await loadApp(await appFrom(file, flags), { skipBroken: flags["skip-broken"] }));
    const { size } = app.catalogue;
    if (size === 0) {
      const reason = app.app.widgetsDir ? `${app.app.widgetsDir} has no usable .widget file` : `${file} has no tools`;
      throw new ToolfaceError("nothing_to_serve", `There is nothing to serve: ${reason}.`);
    }

    const server = flags.stdio ? serveStdio(app) : await serveHttp(app, {
      port: flags.port === undefined ? undefined : Number(flags.port),
      host: flags.host,
      allowedHosts: flags["allow-host"],
      allowedOrigins: flags["allow-origin"],
      stateless: flags.stateless,
    });
    const interrupted = nextSignal();
    console.error(
      `Serving ${size} tool${size === 1 ? "" : "s"} ${"url" in server ? `at ${server.url}` : "over stdio"}`,
    );
    await Promise.race("closed" in server ? [interrupted, server.closed] : [interrupted]);
    await server.close();
    await app.close();
  },
});

/** One Ctrl+C can arrive twice: from the terminal, and from a task runner that passes it on. */
const ECHO_MS = 500;

/** Resolves at the first SIGINT or SIGTERM. A later one ends the process at once. */
function nextSignal(): Promise<void> {
  return new Promise((resolve) => {
    let first: number | undefined;
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.on(signal, () => {
        if (first === undefined) {
          console.error("Stopping when the running calls have finished. Interrupt again to stop now.");
        }
        if (performance.now() - (first ??= performance.now()) > ECHO_MS) process.exit(1);
        resolve();
      });
    }
  });
}
