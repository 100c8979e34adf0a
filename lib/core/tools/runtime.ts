import { servePrompt, serveResources } from "../context/served.ts";
import { collecting, throwProblems, ToolfaceError } from "../errors.ts";
import { type Limits, resolveLimits } from "../limits.ts";
import { attachViews, type ViewSource, widgetSource, type WidgetView } from "../pages/views.ts";
import type { Components } from "../registry/components.ts";
import type { Validator } from "../schema/types.ts";
import { findWidget, nameWidgets } from "../widgets/names.ts";
import type { Widget } from "../widgets/widget.ts";
import { actionTools } from "./action.ts";
import { type App, defineApp } from "./app.ts";
import { Catalogue } from "./catalogue.ts";
import type { Dressing } from "./dressing.ts";
import type { Log } from "./log.ts";
import { type ServedTool, serveTool, widgetTool } from "./served_tool.ts";
import type { Tool } from "./tool.ts";

/** An app that is ready to serve, as `loadApp` returns it. Every surface takes one. */
export interface LoadedApp {
  /** The app's name. */
  readonly name: string;
  /** Closes the registry's database, if there is one. Close the servers first. */
  close(): Promise<void>;
}

/** What is behind a {@link LoadedApp}. */
export interface Runtime extends LoadedApp {
  readonly app: App;
  readonly limits: Limits;
  readonly catalogue: Catalogue;
  readonly dressing: Dressing;
  readonly log?: Log;
  /** Loads what only calls need. */
  beforeCall?(): Promise<void>;
  /** Set if what the app lists can change while it runs. */
  readonly changes?: ListChanges;
}

export interface ListChanges {
  lists: readonly ("tools" | "resources" | "prompts")[];
  /** The tools whose calls can change them. */
  madeBy?: readonly string[];
  /** Tells `listener` when a workspace's lists may have changed, until the function that it returns is called. */
  subscribe(workspace: string, listener: () => void): () => void;
}

/** What an adapter supplies. */
export interface RuntimeParts {
  widgets: readonly Widget[];
  validator: Validator;
  beforeCall?: Runtime["beforeCall"];
  log?: Log;
  pages?: ReadonlyMap<Tool, ViewSource>;
  widgetView?: WidgetView;
  components?: Components;
  /** What else has gone wrong, such as a page's build. */
  problems?: readonly ToolfaceError[];
  /** The widgets that could not be read. */
  brokenWidgets?: readonly ToolfaceError[];
  warnings?: readonly string[];
  /** Leaves out the widgets that cannot be served, with a warning, where they would stop the start. */
  skipBroken?: boolean;
  /** Takes the problems, and lets the rest of the app load. */
  onProblems?(problems: readonly ToolfaceError[]): void;
}

/** Puts an app's tools together. Throws every problem at once. */
export function createRuntime(app: App, parts: RuntimeParts): Runtime {
  const { log, widgetView, components, beforeCall } = parts;
  const limits = resolveLimits(app.limits);
  const options = { limits, validator: parts.validator };
  const problems = [...parts.problems ?? []];
  const serveAll = (definitions: Iterable<Tool>): ServedTool[] =>
    [...definitions].flatMap((tool) =>
      collecting(problems, () => {
        const widget = typeof tool.widget === "string"
          ? findWidget(parts.widgets, tool.widget, `The tool "${tool.name}"`)
          : tool.widget;
        return serveTool(tool, widget, options);
      }) ?? []
    );

  const handlers = actionTools(app.actions);
  // Checked again, now that the registry's tools are among them.
  const definitions = components
    ? defineApp({ ...app, tools: [...app.tools ?? [], ...components.tools] }).tools!
    : app.tools ?? [];
  const pages = new Map([...parts.pages ?? [], ...components?.pages ?? []]);
  const tools = serveAll(definitions);
  const actions = serveAll(handlers.values()).map((tool) => ({ ...tool, isAction: true }));
  const faces = new Set(tools.map(({ widget }) => widget));
  const taken = new Set([...definitions, ...handlers.values()].map(({ name }) => name));
  const naming = nameWidgets(parts.widgets.filter((widget) => !faces.has(widget)), taken);
  const broken = [...parts.brokenWidgets ?? [], ...naming.problems];
  for (const [name, widget] of naming.named) {
    collecting(broken, () => tools.push(serveTool(widgetTool(name, widget), widget, options)));
  }

  const answers = actions.flatMap(({ widget }) => widget ?? []);
  const sourceOf = ({ definition, widget }: ServedTool): ViewSource | undefined =>
    pages.get(definition) ?? (widget && widgetView && widgetSource(definition.name, widgetView));
  const views = attachViews(tools, sourceOf, app.view ?? {}, answers, problems);

  const resources = serveResources(app.resources ?? [], options, problems);
  const prompts = (app.prompts ?? []).flatMap((prompt) =>
    collecting(problems, () => servePrompt(prompt, options)) ?? []
  );

  const skipped = parts.skipBroken ? broken.map(({ message }) => `Skipped: ${message}`) : [];
  for (const message of [...parts.warnings ?? [], ...skipped, ...naming.warnings]) log?.({ event: "warning", message });
  (parts.onProblems ?? throwProblems)(parts.skipBroken ? problems : [...broken, ...problems]);

  const dressing = {
    actions: handlers.size ? Object.fromEntries([...handlers].map(([type, { name }]) => [type, name])) : undefined,
    findIcons: widgetView?.findIcons,
  };
  const catalogue = new Catalogue({ tools: [...tools, ...actions], views, resources, prompts }, log, components);
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => closing ??= components?.registry.close() ?? Promise.resolve();
  return { name: app.name, app, limits, log, dressing, catalogue, changes: components?.changes, beforeCall, close };
}

export function runtimeOf(app: LoadedApp): Runtime {
  if (typeof app === "object" && app !== null && "catalogue" in app) return app as Runtime;
  throw new ToolfaceError("invalid_option", "Expected a loaded app. Pass `await loadApp(app)`.");
}
