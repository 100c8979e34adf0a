import { statSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { ToolfaceError } from "../core/errors.ts";
import { type App, defineApp } from "../core/tools/app.ts";
import { createRuntime, type LoadedApp } from "../core/tools/runtime.ts";
import { ajvValidator } from "./ajv.ts";
import { toPath } from "./files.ts";
import { readWidgetFolder } from "./widgets.ts";

/** Options for {@link loadApp}. */
export interface LoadAppOptions {
  /** Warns of broken widgets and serves the rest, in place of throwing. */
  skipBroken?: boolean;
}

/** Reads an app's widgets and checks its tools. If anything is wrong, the error lists every problem. */
export async function loadApp(app: App, options: LoadAppOptions = {}): Promise<LoadedApp> {
  const { widgetsDir, limits } = defineApp(app);
  const folder = widgetsDir === undefined ? undefined : await readWidgetFolder(pathIn(app, widgetsDir), { limits });
  return createRuntime(app, {
    widgets: folder?.widgets ?? [],
    brokenWidgets: folder?.problems,
    warnings: folder?.warnings,
    skipBroken: options.skipBroken,
    validator: ajvValidator,
    defaultLog: (event) => console.error(JSON.stringify(event)),
  });
}

/** Finds a path from the app's root. The working directory will not do: hosts start servers from anywhere. */
export function pathIn({ root }: App, path: string): string {
  if (isAbsolute(path)) return path;
  const start = root === undefined ? "" : toPath(root);
  if (!isAbsolute(start)) {
    throw new ToolfaceError("invalid_option", `Cannot find "${path}": give the app \`root: import.meta.url\`.`);
  }
  return resolve(statSync(start, { throwIfNoEntry: false })?.isDirectory() ? start : dirname(start), path);
}
