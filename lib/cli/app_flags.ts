import { resolve } from "node:path";
import { importApp } from "../adapters/import_app.ts";
import { type App, registrySettingsOf } from "../core/tools/app.ts";
import { usageError, type Values } from "./command.ts";

/** The flags of every command that loads an app. */
export const APP_FLAGS = {
  "widgets-dir": { value: "DIR", help: "Make a tool of each .widget file in DIR and its subfolders" },
  "image-origin": { value: "ORIGIN", multiple: true, help: "An origin that views may load images from; repeatable" },
  "registry": { value: "PLACE", help: "Let agents register components, kept in a SQLite FILE or at postgres://…" },
  "skip-broken": { help: "Warn of broken widgets and go on with the rest" },
} as const;

/** The app in `file`, or an empty one, with what the flags change. */
export async function appFrom(file: string | undefined, flags: Values<typeof APP_FLAGS>): Promise<App> {
  const widgetsDir = flags["widgets-dir"];
  if (!file && !widgetsDir && !flags.registry) {
    throw usageError(
      'There is nothing to serve. Name an app, as in "toolface serve app.ts", or give --widgets-dir or --registry.',
    );
  }
  const app: App = file ? await importApp(file) : { name: "toolface" };
  const resourceDomains = [...app.view?.csp?.resourceDomains ?? [], ...flags["image-origin"] ?? []];
  return {
    ...app,
    registry: flags.registry
      ? {
        ...registrySettingsOf(app),
        store: /:\/\/|^:memory:$/.test(flags.registry) ? flags.registry : resolve(flags.registry),
      }
      : app.registry,
    widgetsDir: widgetsDir ? resolve(widgetsDir) : app.widgetsDir,
    view: { ...app.view, csp: { ...app.view?.csp, resourceDomains } },
  };
}
