/**
 * Loads and serves apps on Node. `@toolface/core/deno` has the same API.
 *
 * @module
 */
import type { LoadedApp } from "../core/tools/runtime.ts";
import { type HttpServer, serveHttp, type ServeOptions } from "./http.ts";
import { listenOnNode } from "./listen_node.ts";

export * from "./shared.ts";

/**
 * Serves an app over MCP's Streamable HTTP, at `/mcp`.
 *
 * @example
 * ```ts
 * import { defineApp } from "@toolface/core";
 * import { loadApp, serve } from "@toolface/core/node";
 *
 * const server = await serve(await loadApp(defineApp({ name: "shop" })), { port: 0 });
 * await server.close();
 * ```
 */
export function serve(app: LoadedApp, options: ServeOptions = {}): Promise<HttpServer> {
  return serveHttp(listenOnNode, app, options);
}
