import { existsSync } from "node:fs";
import process from "node:process";
import { LiveApp } from "../adapters/dev/live_app.ts";
import { Reloader } from "../adapters/dev/reloader.ts";
import { ownFramesOf } from "../adapters/import_app.ts";
import { assembleApp } from "../adapters/load_app.ts";
import { playgroundSite } from "../adapters/playground/site.ts";
import { checkExposure, serveWith } from "../adapters/serve.ts";
import { withEsbuild } from "../adapters/views/esbuild.ts";
import { ToolfaceError } from "../core/errors.ts";
import type { App } from "../core/tools/app.ts";
import { type LogEvent, traceOf } from "../core/tools/log.ts";
import { APP_FLAGS, appFileOf, withFlags } from "./app_flags.ts";
import { type Command, count, defineCommand } from "./command.ts";
import { HTTP_FLAGS, serveOptionsOf } from "./http_flags.ts";
import { nextSignal } from "./signals.ts";
import { readable } from "./terminal.ts";

export const command: Command = defineCommand({
  operands: ["[APP]"],
  flags: { ...APP_FLAGS, ...HTTP_FLAGS },
  examples: ["toolface dev", "toolface dev --widgets-dir ./widgets --port 3000"],

  async run([operand], flags) {
    const options = serveOptionsOf(flags);
    const file = appFileOf(operand, flags);
    const missing = [file, flags["widgets-dir"]].find((path) => path !== undefined && !existsSync(path));
    if (missing) throw new ToolfaceError("not_found", `Cannot read ${missing}: it does not exist.`);

    const live = new LiveApp(await assembleApp({ name: "toolface", log: false }, {}));
    const report: Report = (kind, title, text) => {
      const detail = readable(text);
      console.error(`error: ${title}\n${detail}\n`);
      live.report({ id: crypto.randomUUID(), kind, title, detail });
    };
    const reloader = new Reloader({
      file,
      skipBroken: flags["skip-broken"],
      adjust(imported) {
        const app = withFlags(flags, imported);
        checkExposure(app, options.host);
        return { ...app, log: logFor(app, report) };
      },
      onLoad(runtime, { changed, hasNewCode, ms }) {
        live.replace(runtime, hasNewCode);
        const files = changed.length > 3 ? count(changed.length, "file") : readable(changed.join(", "));
        if (files) console.error(`Reloaded in ${Math.round(ms)} ms: ${files}`);
      },
      onFailure(error) {
        const title = live.status.version
          ? "Cannot reload, so the last working version is served."
          : "Cannot load the app.";
        report("load", title, error instanceof ToolfaceError ? error.message : ownFramesOf(traceOf(error)));
      },
    });
    for (const event of ["uncaughtException", "unhandledRejection"]) {
      process.on(event, (error) => report("crash", "An exception was not caught.", ownFramesOf(traceOf(error))));
    }

    // Inside this, the bundler's process stays up between builds.
    await withEsbuild(async () => {
      await reloader.start();
      const server = await serveWith(live.runtime, options, playgroundSite(live.runtime, live));
      const interrupted = nextSignal();
      console.error(`Serving ${count(live.runtime.catalogue.tools.length, "tool")} at ${server.url}`);
      console.error(`The playground is at ${new URL("/", server.url)}`);
      await interrupted;
      reloader.close();
      await server.close();
      await live.runtime.close();
    });
  },
});

type Report = (kind: "load" | "crash", title: string, detail: string) => void;

/** Lines for people, in place of JSON. Mistakes are reported also if the app has a log of its own. */
function logFor({ log }: App, report: Report): (event: LogEvent) => unknown {
  return (event) => {
    if (event.event === "error") report("crash", "Something failed.", ownFramesOf(event.message));
    else if ("status" in event && event.status === "crashed") {
      report("crash", `${event.name} crashed.`, ownFramesOf(event.error!));
    } else if ("status" in event && log === undefined) {
      const ending = event.error ? `${event.status}: ${event.error}` : "ok";
      console.error(readable(`${event.name} (${event.durationMs.toFixed(1)} ms) ${ending}`));
    } else if (event.event === "warning") console.error(`warning: ${readable(event.message)}`);
    return log && log(event);
  };
}
