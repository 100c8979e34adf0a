import { collecting, type ToolfaceError } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import type { ServedTool } from "../tools/served_tool.ts";
import { originsOf } from "../widgets/origins.ts";
import type { Widget } from "../widgets/widget.ts";
import { RESERVED } from "./resolve.ts";
import { type AppViewSettings, mergeMeta, resourceMeta } from "./settings.ts";

export const VIEW_MIME_TYPE = "text/html;profile=mcp-app";

/** A view's document, as an adapter has built it. */
export interface ViewSource {
  uri: string;
  /** Changes with the document. It is set only when URIs are to carry it. */
  hash?: string;
  /** Whether the host should draw a border, unless the app says. */
  border?: boolean;
  /** The document for hosts, given the resource's `_meta`. */
  html(meta: JsonObject): Promise<string>;
  /** The document with a call's data drawn into it. */
  render?(state: JsonObject): Promise<string>;
}

/**
 * The view that draws widgets, as `widgetView` from `/deno` or `/node` gives it. Its members are not public.
 * @internal
 */
export interface WidgetView {
  /** @internal */
  hash?: string;
  /** @internal */
  html(meta: JsonObject): Promise<string>;
  /** @internal */
  findIcons(names: string[]): Promise<JsonObject | undefined>;
}

/** Each widget tool has a resource of its own, since each may load images from other origins. */
export function widgetSource(toolName: string, { html, hash }: WidgetView): ViewSource {
  return { uri: `ui://${RESERVED}/widgets/${toolName}`, html, hash, border: false };
}

/** A view as a resource. */
export interface View {
  source: ViewSource;
  /** With its hash, if it has one. */
  uri: string;
  meta: JsonObject;
  tools: ServedTool[];
}

/**
 * Makes one resource for each URI, and points the tools' descriptors at them. Any widget may give way to one of
 * `answers`, the actions' widgets, so their images are allowed too.
 */
export function attachViews(
  tools: readonly ServedTool[],
  sourceOf: (tool: ServedTool) => ViewSource | undefined,
  settings: AppViewSettings,
  answers: readonly Widget[],
  problems: ToolfaceError[],
): View[] {
  const views = new Map<string, View>();
  for (const tool of tools) {
    const source = sourceOf(tool);
    if (!source) continue;
    const uri = source.hash ? `${source.uri}?v=${source.hash}` : source.uri;
    const view = views.get(source.uri) ?? { source, uri, meta: {}, tools: [] };
    views.set(source.uri, view);
    view.tools.push(tool);
    tool.descriptor._meta = mergeMeta(tool.descriptor._meta, pointingAt(uri));
  }
  for (const view of views.values()) {
    const own = view.tools.map(({ definition }) => definition.view ?? {});
    const widgets = view.tools.flatMap(({ widget }) => (widget ? [widget, ...answers] : []));
    const [csp, border] = [{ resourceDomains: widgets.flatMap(originsOf) }, view.source.border];
    view.meta = collecting(problems, () => resourceMeta(view.source.uri, { border, ...settings }, [{ csp }, ...own])) ??
      {};
  }
  return [...views.values()];
}

/** The `_meta` that gives a tool its view. Some hosts still read only the flat key. */
export function pointingAt(uri: string): JsonObject {
  return { "ui": { resourceUri: uri }, "ui/resourceUri": uri };
}
