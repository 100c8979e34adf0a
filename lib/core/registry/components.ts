import type { ViewSource } from "../pages/views.ts";
import type { Caller } from "../tools/caller.ts";
import type { Log } from "../tools/log.ts";
import type { ListChanges } from "../tools/runtime.ts";
import type { Tool } from "../tools/tool.ts";
import { RESERVED } from "../pages/resolve.ts";
import { Changes } from "./changes.ts";
import type { ComponentOptions } from "./check.ts";
import { Registry } from "./registry.ts";
import { type ComponentViews, RenderTools } from "./render_tools.ts";
import type { DataStore, Store } from "./store.ts";
import { componentTools, LIST_CHANGING_TOOLS, PREVIEW_TOOL } from "./tools.ts";

/** An app's `registry`, in its long form. */
export interface RegistrySettings {
  /** A SQLite file's path from the app's root, a `postgres://` URL, `":memory:"`, or a store. Default: `components.db`. */
  store?: string | DataStore;
  /** Decides who may use the `component_` tools. Promoted tools are for the whole workspace. Default: everyone. */
  allow?(caller: Caller): boolean;
}

/** All that a registry adds to an app. */
export interface Components {
  registry: Registry;
  renderTools: RenderTools;
  tools: Tool[];
  pages: Map<Tool, ViewSource>;
  changes: ListChanges;
}

export function createComponents(
  store: Store,
  { allow }: RegistrySettings,
  options: ComponentOptions,
  views: ComponentViews & { hash?: string },
  log?: Log,
): Components {
  const registry = new Registry(store, log);
  const renderTools = new RenderTools(registry, options, views);
  const tools = componentTools(registry, new Changes(registry, options), renderTools, options.limits).map((tool) => ({
    ...tool,
    allow,
  }));
  const preview = {
    uri: `ui://${RESERVED}/preview`,
    hash: views.hash,
    border: false,
    html: views.component,
  };
  return {
    registry,
    renderTools,
    tools,
    changes: {
      lists: ["tools"],
      madeBy: LIST_CHANGING_TOOLS,
      subscribe: (workspace, listener) => registry.subscribe(workspace, listener),
    },
    pages: new Map([[tools.find(({ name }) => name === PREVIEW_TOOL)!, preview]]),
  };
}
