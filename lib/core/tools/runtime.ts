import { collecting, throwProblems, ToolfaceError } from "../errors.ts";
import { type Limits, resolveLimits } from "../limits.ts";
import { attachViews, type ViewSource } from "../pages/views.ts";
import type { Validator } from "../schema/types.ts";
import { findWidget, nameWidgets } from "../widgets/names.ts";
import type { Widget } from "../widgets/widget.ts";
import type { App } from "./app.ts";
import { Catalogue } from "./catalogue.ts";
import type { Log } from "./log.ts";
import { type ServedTool, serveTool, widgetTool } from "./served_tool.ts";

/** An app that is ready to serve, as `loadApp` returns it. Every surface takes one. */
export interface LoadedApp {
  /** The app's name. */
  readonly name: string;
}

/** What is behind a {@link LoadedApp}. */
export interface Runtime extends LoadedApp {
  readonly app: App;
  readonly limits: Limits;
  readonly catalogue: Catalogue;
  readonly log?: Log;
}

/** What an adapter supplies. */
export interface RuntimeParts {
  widgets: readonly Widget[];
  validator: Validator;
  log?: Log;
  viewOf?(tool: ServedTool): ViewSource | undefined;
  /** What else has gone wrong, such as a page's build. */
  problems?: readonly ToolfaceError[];
  /** The widgets that could not be read. */
  brokenWidgets?: readonly ToolfaceError[];
  warnings?: readonly string[];
  /** Leaves out the widgets that cannot be served, with a warning, where they would stop the start. */
  skipBroken?: boolean;
}

/** Puts an app's tools together. Throws every problem at once. */
export function createRuntime(app: App, parts: RuntimeParts): Runtime {
  const limits = resolveLimits(app.limits);
  const { log, viewOf = () => undefined } = parts;
  const options = { limits, validator: parts.validator };
  const problems = [...parts.problems ?? []];
  const tools: ServedTool[] = [];
  const faces = new Set<Widget | undefined>();

  for (const tool of app.tools ?? []) {
    collecting(problems, () => {
      const widget = typeof tool.widget === "string"
        ? findWidget(parts.widgets, tool.widget, `The tool "${tool.name}"`)
        : tool.widget;
      faces.add(widget);
      tools.push(serveTool(tool, widget, options));
    });
  }

  const naming = nameWidgets(
    parts.widgets.filter((widget) => !faces.has(widget)),
    new Set(app.tools?.map(({ name }) => name)),
  );
  const broken = [...parts.brokenWidgets ?? [], ...naming.problems];
  for (const [name, widget] of naming.named) {
    collecting(broken, () => tools.push(serveTool(widgetTool(name, widget), widget, options)));
  }

  const views = attachViews(tools, viewOf, app.view ?? {}, problems);

  const skipped = parts.skipBroken ? broken.map(({ message }) => `Skipped: ${message}`) : [];
  for (const message of [...parts.warnings ?? [], ...skipped, ...naming.warnings]) log?.({ event: "warning", message });
  throwProblems(parts.skipBroken ? problems : [...broken, ...problems]);
  return { name: app.name, app, limits, log, catalogue: new Catalogue(tools, views, log) };
}

export function runtimeOf(app: LoadedApp): Runtime {
  if (typeof app === "object" && app !== null && "catalogue" in app) return app as Runtime;
  throw new ToolfaceError("invalid_option", "Expected a loaded app. Pass `await loadApp(app)`.");
}
