/** What `/deno` and `/node` both export. */
export type { HttpServer, ServeOptions } from "./http.ts";
export { loadApp, type LoadAppOptions } from "./load_app.ts";
export { serveStdio, type StdioOptions, type StdioServer } from "./stdio.ts";
export { loadWidget, type LoadWidgetOptions, loadWidgets, type LoadWidgetsOptions } from "./widgets.ts";
