import type { ToolfaceError } from "../core/errors.ts";
import { type App, defineApp } from "../core/tools/app.ts";
import { logFor } from "../core/tools/log.ts";
import { createRuntime, type LoadedApp, type Runtime, type RuntimeParts } from "../core/tools/runtime.ts";
import { pathIn } from "./files.ts";
import { lateValidator, loadFastValidator } from "./late_validator.ts";
import { type Builds, SavedBuilds } from "./views/builds.ts";
import { loadPages } from "./views/pages.ts";
import { findIcons, widgetPage } from "./views/widget_view.ts";
import { readWidgetFolder } from "./widgets.ts";

/** Options for {@link loadApp}. */
export interface LoadAppOptions {
  /** Warns of broken widgets and serves the rest, in place of throwing. */
  skipBroken?: boolean;
}

/**
 * Reads an app's widgets, builds its pages unless their builds are current, and checks its tools. If anything
 * is wrong, the error lists every problem.
 */
export function loadApp(app: App, options: LoadAppOptions = {}): Promise<LoadedApp> {
  return assembleApp(app, { skipBroken: options.skipBroken });
}

export interface AssembleOptions extends LoadAppOptions, Pick<RuntimeParts, "onProblems"> {
  /** Default: those in `.toolface/`. */
  builds?: Builds;
}

export async function assembleApp(app: App, options: AssembleOptions): Promise<Runtime> {
  const { widgetsDir, limits } = defineApp(app);
  const log = logFor(app, (event) => console.error(JSON.stringify(event)));
  const problems: ToolfaceError[] = [];
  const { skipBroken, onProblems, builds = new SavedBuilds(false, log) } = options;
  const widgets = widgetPage(app, builds);
  const [folder, pages] = await Promise.all([
    widgetsDir === undefined ? undefined : readWidgetFolder(pathIn(app, widgetsDir), { limits }),
    loadPages(app, builds, problems),
    // A hash is needed for the first list of tools.
    app.view?.hashUris && (widgetsDir || app.tools?.some(({ widget }) => widget)) && widgets.prepare(),
  ]);
  // Loaded only when it is on, as it brings a regular-expression engine and a database's driver.
  const components = app.registry
    ? await (await import("./load_registry.ts")).loadRegistry(app, builds, widgets, log)
    : undefined;
  try {
    return createRuntime(app, {
      log,
      widgets: folder?.widgets ?? [],
      brokenWidgets: folder?.problems,
      warnings: folder?.warnings,
      skipBroken,
      onProblems,
      problems,
      validator: lateValidator,
      beforeCall: loadFastValidator,
      pages,
      widgetView: { ...widgets, findIcons },
      components,
    });
  } catch (error) {
    await components?.registry.close();
    throw error;
  }
}
